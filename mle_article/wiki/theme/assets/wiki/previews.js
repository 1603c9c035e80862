// Shows what a link leads to, beside it, while it is hovered or focused; a tap opens a number's.
// It fetches the link's own address, so it works wherever the site is served.

const DELAY = 250;
const MARGIN = 8;
const ENOUGH = 240; // characters of a section, after which no further block is taken
const LINKS = "a.wikilink, a.value, .md-content a[href*='#']";
const FURNITURE = ".headerlink, .footnote-backref, .checked, .stated, :is(.colophon, .figure-links, .letters, nav) a, .exhibit a:not(.to-code)";
const HEADING = "h1, h2, h3, h4, h5, h6";
const SPOILER = "[data-spoiler], form.answer"; // as spoilers.py marks them
const LEFT_OUT = `${SPOILER}, details, figure, img, script, link, nav, sup[id], .headerlink, .footnote-backref, .checked, .stated, .on-number, .cites`;

const pages = new Map([[location.href.split("#")[0], document]]);
const card = make("div", { id: "preview", className: "preview md-typeset", hidden: true });
document.querySelector("main").append(card);
let current, timer, isTouch;

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

async function fetchPage(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(response.statusText);
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

async function pageAt(url) {
  if (!pages.has(url)) pages.set(url, fetchPage(url));
  try {
    return await pages.get(url);
  } catch {
    pages.delete(url); // so that the next approach asks again
  }
}

// Its links are relative to another page, its ids may be this one's, and a tooltip holds no controls.
function inert(parts) {
  const copy = make("div", {}, ...parts.map((part) => document.importNode(part, true)));
  for (const part of copy.querySelectorAll(LEFT_OUT)) part.remove();
  for (const link of copy.querySelectorAll("a")) link.replaceWith(...link.childNodes);
  for (const part of copy.querySelectorAll("*")) {
    for (const name of ["id", "name", "for", "tabindex"]) part.removeAttribute(name);
    if (part.matches(HEADING)) part.replaceWith(make("p", { className: "preview-title" }, ...part.childNodes));
  }
  return [...copy.childNodes];
}

// A heading, and its first few blocks, as far as the next section of its rank.
function section(heading) {
  const parts = [heading];
  let length = 0;
  for (let part = heading.nextElementSibling; part; part = part.nextElementSibling) {
    if (part.matches(".colophon") || (part.matches(HEADING) && (length || part.tagName <= heading.tagName))) break;
    if (length >= ENOUGH && !part.querySelector(":scope > .display:first-child")) break;
    if (part.matches(LEFT_OUT)) continue;
    parts.push(part);
    if (!part.matches(HEADING)) length += part.textContent.length;
  }
  return parts;
}

function passage(link, page, target) {
  if (!target || target.matches("h1")) return [...page.querySelectorAll("article p.definition")];
  if (link.matches(".footnote-ref")) return [...target.childNodes]; // whoever can reach the mark may read the note
  // A link into a solution shows the question.
  if (target.closest(SPOILER)) target = target.closest(".exercise");
  if (!target) return [];
  if (target.matches(HEADING)) return section(target);
  if (target.closest("figure")) return [...target.closest("figure").querySelectorAll("figcaption > p:not(.figure-links)")];
  const block = target.closest(".admonition, details") ?? target.closest("p, li, dd, dt, div, table");
  if (!block) return [];
  if (block.matches("dt")) return [block, block.nextElementSibling].filter(Boolean);
  if (!block.matches(".admonition, details, li")) return block.contains(page.querySelector("article")) ? [] : [block];
  const title = block.querySelector(":scope > :is(.admonition-title, summary)");
  const words = title ? [make("h2", {}, ...title.cloneNode(true).childNodes)] : [];
  // What its author folded stays folded.
  return block.matches("details:not([open], .proof)") ? words : [...words, ...[...block.childNodes].filter((x) => x !== title)];
}

function code(link, target) {
  if (target.closest("details:not([open])") && !link.closest("details")) return [];
  const lines = [];
  for (let line = target; line && lines.length < link.dataset.lines; line = line.nextElementSibling) lines.push(line);
  return [make("div", { className: "highlight" }, make("pre", {}, make("code", {}, ...inert(lines))))];
}

function evidence(link, entry) {
  const facts = entry.querySelectorAll(":scope > :is(h2, h3, .about, .routes)");
  const elsewhere = entry.querySelector("a.its-code")?.getAttribute("href"); // as a drill's is
  const href = elsewhere ? new URL(elsewhere, link.href) : link.href;
  return [...inert([...facts]), make("p", {}, make("a", { href }, "See the code"))];
}

async function contentFor(link) {
  const page = await pageAt(link.href.split("#")[0]);
  if (!page) return [];
  const target = page.getElementById(decodeURIComponent(link.hash.slice(1)));
  if (link.matches(".value")) return target ? evidence(link, target) : [];
  return link.matches(".to-code") ? code(link, target) : inert(passage(link, page, target));
}

// Says whether there was anything to show.
async function show(link) {
  const content = await contentFor(link);
  if (link !== current) return true;
  if (!content.length) return false;
  const isEvidence = link.matches(".value");
  card.role = isEvidence ? "dialog" : "tooltip";
  card.ariaLabel = isEvidence ? "Evidence" : null;
  card.replaceChildren(...content);
  card.hidden = false;
  link.setAttribute("aria-describedby", card.id);
  if (isEvidence) link.removeAttribute("title"); // whose own tooltip would cover the card
  const at = link.getBoundingClientRect();
  const room = document.documentElement.clientWidth - card.offsetWidth - MARGIN;
  const fitsBelow = at.bottom + card.offsetHeight + MARGIN < innerHeight;
  card.style.left = `${Math.max(MARGIN, Math.min(at.left, room))}px`;
  card.style.top = `${scrollY + (fitsBelow ? at.bottom + 4 : at.top - card.offsetHeight - 4)}px`;
  return true;
}

function turnTo(link) {
  clearTimeout(timer);
  if (card.contains(document.activeElement)) current.focus({ preventScroll: true });
  current?.removeAttribute("aria-describedby");
  current = link;
  card.hidden = true;
  return link && show(link);
}

function turnSoonTo(link) {
  clearTimeout(timer);
  if (link !== current || (link && card.hidden)) timer = setTimeout(() => turnTo(link), DELAY);
}

function linkAt(target) {
  if (card.contains(target)) return current;
  const link = target.closest(LINKS);
  return link?.origin === location.origin && !link.matches(FURNITURE) ? link : null;
}

document.addEventListener("pointerover", ({ target, pointerType }) => {
  if (pointerType !== "touch" && !card.contains(document.activeElement)) turnSoonTo(linkAt(target));
});
document.addEventListener("focusin", ({ target }) => isTouch || turnSoonTo(linkAt(target)));
document.addEventListener("focusout", () => isTouch || turnSoonTo(null));
document.addEventListener("pointerdown", ({ target, pointerType }) => {
  isTouch = pointerType === "touch";
  if (isTouch && linkAt(target) !== current) turnTo(null);
});

// A finger cannot hover, so its first tap on a number opens the card, and a second follows the link.
document.addEventListener("click", async (event) => {
  const link = event.target.closest("a.value");
  if (link && isTouch && (link !== current || card.hidden)) {
    event.preventDefault();
    if (!(await turnTo(link))) location.assign(link.href);
  } else if (event.target.closest("a")) turnTo(null);
});

document.addEventListener("keydown", (event) => {
  isTouch = false;
  if (event.key === "Escape") turnTo(null);
  const inner = !card.hidden && event.key === "Tab" && card.querySelector("a");
  // The card is at the end of the page, but its link comes right after the number.
  if (inner && card.contains(event.target)) {
    current.focus();
    if (event.shiftKey) event.preventDefault();
  } else if (inner && event.target === current && !event.shiftKey) {
    event.preventDefault();
    inner.focus();
  }
});
