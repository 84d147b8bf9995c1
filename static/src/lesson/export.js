/** To the chip: the lesson's student and the smallest good one, each with its cost and its C header. */
import { signal } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { table } from "../charts/table.js";
import { ask } from "../python/client.js";
import { number, percent, say, t } from "../ui/i18n.js";
import { field } from "../ui/mount.js";
import { saveFile } from "../ui/save.js";
import { causeOf, notify } from "../ui/status.js";
import { bestHeader, bestView, hasBest } from "./best.js";
import { accuracyName, current, dataSet, details, result, source } from "./state.js";
import { verdict } from "./verdict.js";

const typedName = signal("");
/** Why Python would not take that name. @type {import("@preact/signals-core").Signal<string>} */
const refusal = signal("");
const USUAL_NAME = "damitma";
const cName = () => typedName.value.trim() || USUAL_NAME;

/** @param {(name: string) => Promise<string | null>} header */
async function save(header) {
  const file = `${cName()}_student.h`;
  try {
    const text = await header(cName());
    if (text) saveFile(file, text);
  } catch (error) {
    const cause = causeOf(error);
    if (cause.key !== "chip.bad_name") return notify(error);
    refusal.value = say(cause);
    document.getElementById("c-name")?.focus();
  }
}

/** @param {"best" | "lesson"} which @param {boolean} isMain @param {Parameters<typeof save>[0]} header */
const download = (which, isMain, header) => html`<div class="actions">
  <button type="button" class=${isMain ? "primary" : ""} data-testid=${isMain ? "download-header" : `download-${which}-header`}
    @click=${() => save(header)}>${t(`chip.download.${which}`)}</button></div>`;

/** @param {Event} event */
function rename(event) {
  [typedName.value, refusal.value] = [field(event).value, ""];
}

const nameView = () => html`<div class="actions"><label class="menu">${t("chip.name")}
    <input type="text" id="c-name" data-testid="c-name" size="14" maxlength="24" placeholder=${USUAL_NAME} autocomplete="off"
      autocapitalize="off" spellcheck="false" aria-invalid=${Boolean(refusal.value)} .value=${live(typedName.value)} @input=${rename} /></label>
    <small>${t("chip.name_hint", { name: cName() })}</small></div>
  ${refusal.value ? html`<p class="notice bad" role="alert">${refusal.value}</p>` : nothing}`;

/** @param {string} name */
const lessonHeader = async (name) => (await ask("lesson.details.header", { ...current(), name })).text;

/** @param {boolean} isMain */
function lessonStudent(isMain) {
  if (result.value.outcome.diverged.includes("soft"))
    return html`<p class="notice bad">${verdict(result.value)}</p>`;
  const rows = [...(dataSet.value.teacher.numbers ? ["teacher"] : []), "student", "int8"].map((name) => {
    const cost = details.value?.chip?.[name];
    return [t(`chip.${name}`), number(cost?.bytes), number(cost?.multiplications), percent(cost?.accuracy)];
  });
  const header = [t("lesson.model"), t("chip.bytes"), t("chip.multiplications"), accuracyName.value];
  return html`<div class="follows" data-testid="chip">${table(t("chip.title"), header, rows)}</div>
    ${download("lesson", isMain, lessonHeader)}`;
}

/** For one's own table the smallest good student comes first. @param {{readonly value: number}} width */
export function exportView(width) {
  const own = Boolean(source.value.uploaded);
  const parts = [
    html`<h3>${t("chip.lesson", { count: result.value.targets.length })}</h3>${lessonStudent(!own)}`,
    html`<h3>${t("chip.best.title")}</h3>${bestView(width)}${own || hasBest() ? download("best", own, bestHeader) : nothing}`,
  ];
  const [first, second] = own ? parts.reverse() : parts;
  return [first, nameView(), second];
}
