/** Starts the workbench. A page is built when it is first opened, and then keeps its state. */
import { byId, element } from "remelt/lib/dom.js";
import { ageingPage } from "remelt/workbench/pages/ageing.js";
import { castingPage } from "remelt/workbench/pages/casting.js";
import { chargePage } from "remelt/workbench/pages/charge.js";
import { heatsPage } from "remelt/workbench/pages/heats.js";
import { sdasPage } from "remelt/workbench/pages/sdas.js";
import { trainPage } from "remelt/workbench/pages/train.js";
import { whatIfPage } from "remelt/workbench/pages/what_if.js";

const PAGES = [
  { key: "heats", title: "Judge heats", build: heatsPage },
  { key: "what-if", title: "What if", build: whatIfPage },
  { key: "ageing", title: "Ageing cycle", build: ageingPage },
  { key: "charge", title: "Charge", build: chargePage },
  { key: "train", title: "Train", build: trainPage },
  { key: "casting", title: "Casting", build: castingPage },
  { key: "sdas", title: "SDAS of melts", build: sdasPage },
].map((page) => ({
  ...page,
  link: element("a", { href: `#${page.key}` }, page.title),
  node: element("section", { id: `${page.key}-page`, class: "page", "aria-label": page.title }),
}));

function open() {
  const wanted = PAGES.find(({ link }) => link.hash === location.hash) ?? PAGES[0];
  for (const page of PAGES) {
    page.node.inert = page !== wanted;
    page.link.ariaCurrent = page === wanted ? "page" : null;
  }
  if (!wanted) return;
  document.title = `${wanted.title} · remelt`;
  if (!wanted.node.hasChildNodes()) wanted.node.append(...wanted.build());
}

byId("jobs").append(...PAGES.map(({ link }) => link));
byId("pages").append(...PAGES.map(({ node }) => node));
addEventListener("hashchange", open);
// A file that misses its field would otherwise take the workbench's place.
for (const type of ["dragover", "drop"]) addEventListener(type, (event) => event.preventDefault());
open();
