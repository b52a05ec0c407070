/** A page that runs one job: its form on one side, and its progress and result on the other. */
import { element } from "remelt/lib/dom.js";
import { Result } from "remelt/lib/result.js";
import { answerElement, showResult } from "remelt/lib/show.js";
import { viewOf } from "remelt/views/all.js";
import { runJob } from "remelt/workbench/api.js";
import { Draft } from "remelt/workbench/draft.js";
import { clearFaults, Fault, nodeOf } from "remelt/workbench/fields.js";

/** @import { Child } from "remelt/lib/dom.js" */
/** @import { Outcome } from "remelt/workbench/api.js" */
/** @import { Field } from "remelt/workbench/fields.js" */

/**
 * @typedef {object} Job
 * @property {string} command
 * @property {string} action on its button
 * @property {(Field | Child)[]} parts of the form
 * @property {(draft: Draft) => void} write the form's request; throws a Fault
 * @property {() => boolean} isExample whether it would run on invented data
 * @property {string} [invitation] shown until a long job is started; a quick one starts itself
 * @property {(outcome: Outcome, result: Result, isExample: boolean) => Promise<Child>} [keep] takes the product
 */

/** @param {(Field | Child)[]} parts @returns {HTMLFormElement} */
export function formOf(parts) {
  const form = element("form", { novalidate: true }, ...parts.map(nodeOf));
  form.addEventListener("submit", (event) => event.preventDefault());
  return form;
}

/** Beside its field, if it has one. @param {unknown} error @returns {string} for the result's place */
export function report(error) {
  if (!(error instanceof Error)) throw error;
  if (!(error instanceof Fault)) return error.message;
  error.field.showFault(error.message);
  return `No result: see “${error.field.node.querySelector("label")?.firstChild?.textContent}”.`;
}

/** A message of several lines: its first is the answer, and indented ones are choices. @param {string[]} lines */
function refusalElement([answer = "", ...rest]) {
  const card = answerElement({ title: "", answer, verdict: "bad", figures: [] });
  for (const line of rest) {
    if (!line.startsWith(" ")) card.append(element("p", {}, line));
    else if (card.lastChild?.nodeName === "UL") card.lastChild.appendChild(element("li", {}, line));
    else card.append(element("ul", {}, element("li", {}, line)));
  }
  return card;
}

class JobPage {
  #status = element("p", { role: "status" });
  #progress = element("progress", { "aria-label": "Progress" });
  #cancel = element("button", { type: "button", class: "button" }, "Cancel");
  #downloads = element("p", { class: "downloads" });
  #sheet = element("div", { class: "sheet" });
  #refusal = element("div", { class: "refusal", role: "alert" });
  /** @type {AbortController | undefined} */
  #running;
  /** The request behind the result on show, and what is said of it. */
  #shown = { signature: "", text: "" };

  /** @param {Job} job */
  constructor(job) {
    this.job = job;
    const start = element("button", { class: "button primary" }, job.action);
    this.form = formOf([...job.parts, element("div", { class: "actions" }, start)]);
    const bar = element("div", { class: "bar" }, this.#status, this.#progress, this.#cancel);
    bar.append(this.#downloads);
    this.output = element("div", { class: "output" }, bar, this.#refusal, this.#sheet);
    this.#say("waiting", job.invitation ?? "Opening the example…");
    this.form.addEventListener("submit", () => this.run(true));
    this.form.addEventListener("input", () => this.#compare());
    this.form.addEventListener("data", () => (job.invitation ? this.#compare() : this.run(false)));
    this.#cancel.addEventListener("click", () => {
      this.#stop();
      this.#say("cancelled", "Cancelled.");
      start.focus();
    });
  }

  /** The style sheet greys the result in every state but "current". @param {string} state @param {string} text */
  #say(state, text) {
    this.output.dataset.state = state;
    const lines = text.split("\n");
    const isLong = state === "failed" && lines.length > 1;
    this.#status.textContent = isLong ? "No result." : text;
    this.#refusal.replaceChildren(isLong ? refusalElement(lines) : "");
    this.#sheet.inert = state !== "current";
  }

  #stop() {
    this.#running?.abort();
    this.#running = undefined;
  }

  #draft() {
    const draft = new Draft(this.job.command);
    this.job.write(draft);
    return draft;
  }

  /** Says whether the result on show is that of the form as it stands. */
  #compare() {
    if (this.#running || !this.#shown.signature) return;
    try {
      if (this.#draft().signature() === this.#shown.signature) {
        clearFaults(this.form);
        this.#say("current", this.#shown.text);
        return;
      }
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
    }
    this.#say("stale", `Out of date: the inputs have changed. Press “${this.job.action}”.`);
  }

  /** The latest run wins. @param {boolean} asked by the user, whose cursor may then be moved */
  async run(asked) {
    this.#stop();
    clearFaults(this.form);
    const running = new AbortController();
    try {
      const [draft, isExample] = [this.#draft(), this.job.isExample()];
      this.#running = running;
      this.#advance({ state: "running" });
      const outcome = await runJob(draft, running.signal, (step) => this.#advance(step));
      if (running.signal.aborted) return;
      if (!outcome.view || outcome.state !== "done")
        throw draft.blame(outcome.error ?? "Cancelled.");
      const result = new Result(outcome.view);
      const offer = await this.job.keep?.(outcome, result, isExample);
      if (running.signal.aborted) return;
      showResult(this.#sheet, result, viewOf(result));
      this.#offer(outcome, draft, offer);
      const text = isExample ? "Example, from invented data." : draft.caution() || "Up to date.";
      this.output.classList.toggle("invented", isExample || Boolean(draft.caution()));
      this.#shown = { signature: draft.signature(), text };
      this.#running = undefined;
      this.#compare();
    } catch (error) {
      if (running.signal.aborted) return;
      this.#running = undefined;
      this.#say("failed", report(error));
      if (asked && error instanceof Fault) error.field.control.focus();
    }
  }

  /** @param {Outcome} step */
  #advance({ stage, share }) {
    if (share) this.#progress.value = share;
    else this.#progress.removeAttribute("value");
    const text = stage ? `Working: ${stage}` : "Working…";
    if (text !== this.#status.textContent) this.#say("running", text);
  }

  /** @param {Outcome} outcome @param {Draft} draft @param {Child} offer */
  #offer({ downloads = [] }, draft, offer) {
    const written = Object.entries(draft.texts).map(([name, text]) => ({
      name,
      url: `data:text/plain;charset=utf-8,${encodeURIComponent(text)}`,
    }));
    const links = [...downloads, ...written].map(({ name, url }) =>
      element("a", { href: url, download: name }, name),
    );
    this.#downloads.replaceChildren(offer || "", "Download", ...links);
  }
}

/** @param {Job} job @returns {HTMLElement[]} */
export function jobPage(job) {
  const { form, output } = new JobPage(job);
  return [form, output];
}
