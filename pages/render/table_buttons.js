// The Copy, CSV and LaTeX buttons of tables and matrices. One listener serves all of a kind.

// Spreadsheets would otherwise run text that starts like a formula, or turn "1-2" into a date.
const AS_TEXT = { style: 'mso-number-format:"\\@"', sdnum: "1033;0;@" };
const FORMULA = /^\s*[=+\-@＝＋－＠]/;
const NUMBER = /^−?\d[\d,]*(\.\d+)?(e[−+]\d+)?%?$/;

function readCell(cell) {
  const text = cell.textContent.replace(/\s+/g, " ");
  const isNumber = cell.matches("td:not(.words)") && NUMBER.test(text);
  // No spreadsheet reads the typographic minus as a sign.
  return { text: isNumber ? text.replace(/−/g, "-").replace(/,/g, "") : text, isNumber, source: cell };
}

function asHtml(rows) {
  const table = document.createElement("table");
  table.style.borderCollapse = "collapse";
  rows.forEach((cells, at) => {
    const row = table.insertRow();
    for (const { text, isNumber, source } of cells) {
      const cell = Object.assign(row.insertCell(), { textContent: text });
      const style = [at === 0 && "border-top:1px solid", (at === 0 || at === rows.length - 1) && "border-bottom:1px solid"];
      cell.setAttribute("style", [...style, "padding:2px 6px", !isNumber && AS_TEXT.style].filter(Boolean).join(";"));
      cell.setAttribute("align", source.matches("tbody th, .words") ? "left" : "right");
      if (isNumber) continue;
      cell.setAttribute("sdnum", AS_TEXT.sdnum);
      cell.setAttribute("data-sheets-value", JSON.stringify({ 1: 2, 2: text }));
    }
  });
  return `<meta charset="utf-8">${table.outerHTML}`;
}

function asPlain({ text, isNumber }) {
  const safe = !isNumber && FORMULA.test(text) ? `'${text}` : text;
  return safe.includes('"') ? `"${safe.replaceAll('"', '""')}"` : safe;
}

function contents(button) {
  if (button.dataset.tex) return { "text/plain": button.dataset.tex };
  let around = button;
  while (!around.querySelector("table")) around = around.parentElement;
  const rows = [...around.querySelector("table").rows].map((row) => [...row.cells].map(readCell));
  return { "text/html": asHtml(rows), "text/plain": rows.map((cells) => cells.map(asPlain).join("\t")).join("\n") };
}

function copy({ target }) {
  const button = target.closest?.(".chalk-copy");
  if (!button) return;
  const fill = (event) => {
    event.preventDefault();
    for (const [type, content] of Object.entries(contents(button))) event.clipboardData.setData(type, content);
  };
  // navigator.clipboard is missing on a plain-http server. This way works there too, given a selection.
  getSelection().selectAllChildren(button);
  document.addEventListener("copy", fill, true);
  const done = document.execCommand("copy");
  document.removeEventListener("copy", fill, true);
  getSelection().removeAllRanges();
  button.dataset.label ??= button.textContent;
  button.textContent = done ? "Copied" : "Not copied";
  setTimeout(() => (button.textContent = button.dataset.label), 1500);
}

function save({ target }) {
  const { file, base64 } = target.closest?.(".chalk-save")?.dataset ?? {};
  if (!file) return;
  Object.assign(document.createElement("a"), { download: file, href: `data:application/octet-stream;base64,${base64}` }).click();
}
