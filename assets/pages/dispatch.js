// Taps on the map set the same lists that can be picked from below it.

{
  const lists = [...document.querySelectorAll("select")];
  const ticks = [...document.querySelectorAll("input")];
  const map = document.getElementById("map");
  const hint = document.getElementById("hint");
  /** @type {HTMLSelectElement | undefined} */
  let picked;

  /** @type {(element: HTMLElement) => [number, number]} */
  const spot = (element) => [Number(element.dataset.x), Number(element.dataset.y)];

  /** @type {(tag: string, kind: string, at: HTMLElement) => HTMLElement} */
  const mark = (tag, kind, at) => {
    const element = document.createElement(tag);
    const [x, y] = spot(at);
    element.className = `mark ${kind}`;
    element.style.left = `${x * 100}%`;
    element.style.top = `${y * 100}%`;
    map?.append(element);
    return element;
  };

  /** @type {(kind: string, at: HTMLElement, label: string, act: () => void) => void} */
  const button = (kind, at, label, act) => {
    const element = mark("button", kind, at);
    element.setAttribute("aria-label", label);
    element.addEventListener("click", () => {
      act();
      show();
    });
  };

  /** @type {(list: HTMLSelectElement, to: HTMLElement) => void} */
  const arrow = (list, to) => {
    if (!map) return;
    const across = (spot(to)[0] - spot(list)[0]) * map.offsetWidth;
    const down = (spot(to)[1] - spot(list)[1]) * map.offsetHeight;
    const line = mark("div", "arrow", list);
    line.style.width = `${Math.hypot(across, down)}px`;
    line.style.transform = `rotate(${Math.atan2(down, across)}rad)`;
  };

  /** @type {() => void} */
  const show = () => {
    for (const old of document.querySelectorAll(".mark")) old.remove();
    const movers = lists.filter((list) => list.dataset.x);
    for (const list of movers) {
      const order = list.selectedOptions[0];
      if (order.dataset.x) arrow(list, order);
      button(list === picked ? "chosen" : "", list, list.dataset.name ?? "", () => {
        picked = list === picked ? undefined : list;
      });
    }
    for (const option of [...(picked?.options ?? [])].filter((one) => one.dataset.x)) {
      button("place", option, option.text, () => {
        option.selected = true;
        picked = undefined;
      });
    }
    if (hint && movers.length > 0) {
      hint.textContent = picked ? `Tap where ${picked.dataset.name} is to go.` : "Tap a ringed counter, and then a place. Drag to see more of the map.";
    }
    const chosen = [...ticks.filter((tick) => tick.checked), ...lists].map((input) => input.value).filter((line) => line);
    writeLetter(chosen);
    remember(chosen);
  };

  const kept = recall();
  for (const tick of ticks) tick.checked = kept.includes(tick.value);
  for (const option of document.querySelectorAll("option")) option.selected ||= kept.includes(option.value);
  document.addEventListener("change", show);
  window.addEventListener("resize", show);
  show();

  const first = document.querySelector("#map button");
  const frame = document.getElementById("frame");
  if (first instanceof HTMLElement && frame) {
    frame.scrollTo(first.offsetLeft - frame.clientWidth / 2, first.offsetTop - frame.clientHeight / 2);
  }
}
