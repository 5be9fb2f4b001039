import { UNREACHABLE, complain, make, one, tableRow } from "./common.js";

const choice = one("select");
let chosen = localStorage.getItem("whose") || "", listed = "";
choice.onchange = () => localStorage.setItem("whose", (chosen = choice.value));

function show({ names, requests }) {
  if (!names.includes(chosen)) chosen = "";
  if (listed !== (listed = JSON.stringify(names))) {
    choice.replaceChildren(new Option("Everybody", ""), ...names.map((name) => new Option(name, name)));
    choice.value = chosen;
  }
  one("#whose").hidden = names.length < 2;
  one("#none").hidden = requests.length > 0;
  one("tbody").replaceChildren(...requests.map(({ age, name, request, count, status, advice }) => tableRow(
    [age < 2 ? "now" : `${Math.round(age)}\u00a0s\u00a0ago`, name, make("code", [request]), count, advice ? `✗ ${status} ${advice}` : `✓ ${status}`],
    { className: advice ? "wrong" : "" },
  )));
}

async function refresh() {
  try {
    show(await (await fetch("/me/requests?name=" + encodeURIComponent(chosen))).json());
    complain("");
  } catch {
    complain(UNREACHABLE);
  }
  setTimeout(refresh, 700);
}
refresh();
