// Each unit lists its states, with what each adds to its side's losses. This only steps through them, and adds up.

{
  const units = [...document.querySelectorAll("div")].filter((row) => row.classList.contains("unit"));
  const winners = [...document.querySelectorAll("input")];
  const kept = recall();

  /** @type {(unit: HTMLElement) => HTMLElement[]} */
  const states = (unit) => [...unit.querySelectorAll("i")];
  /** @type {(unit: HTMLElement, state: HTMLElement) => string} */
  const line = (unit, state) => `${unit.dataset.line}: ${state.dataset.value}`;
  const steps = units.map((unit) => Math.max(0, states(unit).findIndex((state) => kept.includes(line(unit, state)))));
  /** @type {(unit: HTMLDivElement) => HTMLElement} */
  const current = (unit) => states(unit)[steps[units.indexOf(unit)]];

  /** @type {() => void} */
  const show = () => {
    for (const unit of units) {
      for (const state of states(unit)) state.hidden = state !== current(unit);
      unit.classList.toggle("out", current(unit).dataset.out === "true");
    }
    for (const side of document.querySelectorAll("section")) {
      const toll = side.querySelector(".toll");
      const lost = units.filter((unit) => side.contains(unit)).reduce((sum, unit) => sum + Number(current(unit).dataset.loss), 0);
      const left = Number(side.dataset.limit) - lost;
      if (!toll) continue;
      if (!side.dataset.limit) toll.textContent = `Lost ${lost}`;
      else toll.textContent = left > 0 ? `${left} from breaking (${side.dataset.noun})` : "Broken";
    }
    const lines = [...units.map((unit) => line(unit, current(unit))), ...winners.filter((one) => one.checked).map((one) => one.value)];
    writeLetter(lines);
    remember(lines);
  };

  units.forEach((unit, index) => {
    /** @type {(by: number) => () => void} */
    const step = (by) => () => {
      steps[index] = Math.min(states(unit).length - 1, Math.max(0, steps[index] + by));
      show();
    };
    unit.querySelector(".hit")?.addEventListener("click", step(1));
    unit.querySelector(".mend")?.addEventListener("click", step(-1));
  });
  for (const winner of winners) winner.checked = kept.includes(winner.value);
  document.addEventListener("change", show);
  show();
}
