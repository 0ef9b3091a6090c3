"use strict";
const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

function sortBy(heading) {
  const table = heading.closest("table");
  const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");

  const compare = heading.matches(".number") ? (a, b) => a - b : collator.compare;
  const entries = Array.from(table.tBodies[0].rows, (row) => {
    const cell = row.cells[heading.cellIndex];
    return { row, value: cell.dataset.value ?? cell.textContent.trim() };
  });
  // A blank is not a zero: it goes last in either direction.
  entries.sort((a, b) => !a.value - !b.value || direction * compare(a.value, b.value));
  // Emptying the table first is many times quicker than moving its rows one by one.
  table.tBodies[0].replaceChildren();
  table.tBodies[0].append(...entries.map((entry) => entry.row));
}

for (const button of document.querySelectorAll(".sortable thead button")) {
  button.addEventListener("click", () => sortBy(button.parentNode));
}

const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const search = document.getElementById("search");
const subset = document.getElementById("subset");
const students = Array.from(document.querySelectorAll("#students tbody tr"), (row) => ({
  row,
  text: plain([row.cells[0].textContent, row.cells[1].textContent, row.dataset.email].join(" ")),
  subsets: ["", ...row.dataset.in.split(" ")],
}));

function narrow() {
  const words = plain(search.value).split(/[\s,]+/);
  for (const { row, text, subsets } of students) {
    row.hidden = !subsets.includes(subset.value) || !words.every((word) => text.includes(word));
  }
  const shown = students.filter(({ row }) => !row.hidden).length;
  document.getElementById("shown").textContent = `Showing ${shown} of ${students.length}`;
}

search.addEventListener("input", narrow);
subset.addEventListener("change", narrow);
// Coming back from a student's page, the browser may have refilled the controls.
addEventListener("pageshow", narrow);
for (const link of document.querySelectorAll("[data-show]")) {
  link.addEventListener("click", () => {
    subset.value = link.dataset.show;
    search.value = "";
    narrow();
  });
}
