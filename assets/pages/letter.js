// What both pages share: the lines to send back, and a memory that outlasts a reload.

const letter = document.querySelector("textarea");
const memoryKey = `adjutant ${letter?.dataset.opening} ${document.body.querySelectorAll(".unit").length}`;

/**
 * @param {string[]} lines
 * @returns {void}
 */
function writeLetter(lines) {
  if (!letter) return;
  letter.value = `${letter.dataset.opening}${[...lines, letter.dataset.closing].join("\n")}`;
  letter.rows = letter.value.split("\n").length + 1;
}

/**
 * A browser may refuse to keep anything for a file, and the page still works.
 * @param {string[]} values
 * @returns {void}
 */
function remember(values) {
  try {
    localStorage.setItem(memoryKey, JSON.stringify(values));
  } catch {}
}

/** @returns {string[]} */
function recall() {
  try {
    return JSON.parse(localStorage.getItem(memoryKey) ?? "[]");
  } catch {
    return [];
  }
}

document.getElementById("copy")?.addEventListener("click", (event) => {
  letter?.select();
  const isCopied = document.execCommand("copy");
  if (event.target instanceof HTMLElement) {
    event.target.textContent = isCopied ? "Copied. Paste it into a message" : "Now copy the selected lines";
  }
});
