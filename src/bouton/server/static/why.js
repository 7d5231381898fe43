// The reason for a verdict, with the values in binary columns where those decide.

import { el } from "./dom.js";
import { grouped, range } from "./numbers.js";

export function leader({ winner }, turn, over) {
  if (winner !== "first" && winner !== "second") return "Best play is a draw.";
  if ((winner === "first") === (turn === "you")) return over ? "You won." : "You are winning.";
  return over ? "The engine won." : "The engine is winning.";
}

export function drawWhy({ verdict, modulus, rows }, turn, over) {
  const move = verdict.move && ` The move is to ${verdict.move.text}.`;
  return [
    el("p", {}, el("b", {}, leader(verdict, turn, over)), move),
    modulus !== null && rows.length > 0 && drawColumns(rows, BigInt(modulus)),
    el("p", { class: "reason" }, verdict.why),
  ];
}

function drawColumns(rows, modulus) {
  const widest = Math.max(...rows.flatMap(({ value, after }) =>
    [value, after].map((number) => BigInt(number).toString(2).length)));
  const powers = range(widest).reverse().map(BigInt);
  const bit = (number, power) => (BigInt(number) >> power) & 1n;
  const sum = (key, power) => rows.reduce((count, row) => count + bit(row[key], power), 0n);
  const changes = (row) => row.value !== row.after;
  // A label such as "nim 9" names a state, which the move replaces; "heap 2" names a place.
  const label = (row, key) =>
    key === "after" && changes(row) && !row.is_place ? `was ${row.label}` : row.label;

  function table(key, caption) {
    const unbalanced = new Set(powers.filter((power) => sum(key, power) % modulus !== 0n));
    const cell = (power, text, kind = "") =>
      el("td", { class: `${kind} ${unbalanced.has(power) ? "unbalanced" : ""}` }, text);
    const digit = (row, power) => {
      const flips = bit(row.value, power) !== bit(row.after, power);
      const one = bit(row[key], power);
      return cell(power, String(one), `${one ? "one" : "zero"} ${flips ? "flips" : ""}`);
    };
    const heading = (power) => el("th", { scope: "col" },
      power < 7 ? String(1n << power) : ["2", el("sup", {}, String(power))]);
    return el("div", { class: "scroller", tabindex: 0 },
      el("table", { class: `columns ${key}` },
        el("caption", {}, caption),
        el("thead", {}, el("tr", {},
          el("td"), el("th", { scope: "col" }, "value"), powers.map(heading))),
        el("tbody", {}, rows.map((row) => el("tr", { class: changes(row) && "moved" },
          el("th", { scope: "row", title: row.label }, label(row, key)),
          el("td", { class: "number" }, grouped(row[key])),
          powers.map((power) => digit(row, power))))),
        el("tfoot", {}, el("tr", {},
          el("th", { scope: "row", colspan: 2 }, "ones"),
          powers.map((power) => cell(power, String(sum(key, power))))))));
  }

  const balanced = modulus === 2n ? "an even number of ones" : `a multiple of ${modulus} ones`;
  return [
    el("div", { class: "tables" },
      table("value", "Now"), rows.some(changes) && table("after", "After the move")),
    el("p", { class: "quiet" },
      `A column is balanced when it has ${balanced}; the others are `,
      el("mark", {}, "shaded"), ". With every column balanced, the player to move loses."),
  ];
}
