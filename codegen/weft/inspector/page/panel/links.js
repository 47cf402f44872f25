/** An entity's links of one relation, in one direction. */

import { attempt } from "../actions.js";
import * as api from "../api.js";
import { card } from "../editors/card.js";
import { Place } from "../editors/place.js";
import { valueEditor } from "../editors/value.js";
import { entityText, grouped } from "../model/format.js";
import { componentsOf } from "../model/paths.js";
import { announce, messageOf, visit } from "../model/session.js";
import { openDialog } from "../ui/dialog.js";
import { el, Keyed, setText } from "../ui/dom.js";
import { Pager } from "../ui/pager.js";
import { button, iconButton, select } from "../ui/widgets.js";

const PAGE = 10;

/**
 * @param {api.Handle} entity
 * @param {api.Component} relation
 * @param {"targets" | "sources"} end
 * @param {boolean} [isMutual] the card stands for both directions
 */
export function linksCard(entity, relation, end, isMutual = false) {
  const { name } = relation;
  const body = el("div");
  const count = el("span", "badge");
  const problem = el("div", "problem");
  const pager = new Pager(PAGE, () => announce("change"));

  const rows = new Keyed(body, (other) => {
    const [source, target] = end === "targets" ? [entity, other] : [other, entity];
    const unlink = () => attempt(api.edit({ op: "unlink", entity: source, name, target }));
    const link = button("", () => visit(other), { className: "link clip" });
    const remove = iconButton("close", `Unlink ${api.label(other)}`, unlink, "small live-only");
    const place = new Place({ entity: source, mentioned: {} }, name, target);
    const data = relation.type && valueEditor(relation.type, place);
    return {
      element: el("div", "linked", el("div", "line spread", link, remove), data?.element),
      link,
      data,
    };
  });

  /** @param {api.Links} part */
  function show(part) {
    const links = pager.setTotal(part.count).flatMap((index) => part.links[index - part.first] ?? []);
    rows.show(links.map(({ handle }) => handle)).forEach((row, at) => {
      setText(row.link, entityText(links[at]));
      if (links[at].data) row.data?.update(links[at].data);
    });
    problem.textContent = "";
  }

  const arrow = isMutual ? "↔" : "→";
  const about =
    end === "targets" ? { ...relation, name: `${name} ${arrow}` } : { name: `← ${name}`, doc: "" };
  return {
    element: card(about, [count], body, problem, pager.element),
    /** @param {api.Links} start */
    update(start) {
      const noun = start.count === 1 ? end.slice(0, -1) : end;
      setText(count, `${grouped(start.count)} ${noun}`);
      if (Math.min(start.count, pager.first + PAGE) <= start.links.length) return show(start);
      api.links({ entity, name, end, first: pager.first, count: PAGE }).then(show, (error) => {
        problem.textContent = messageOf(error);
      });
    },
  };
}

/** @param {api.Handle} entity */
export function askForLink(entity) {
  const relations = componentsOf("relation", "many").map(({ name }) => name);
  const relation = select("Relation", relations, () => {});
  const target = el("input", {
    className: "mono grow",
    placeholder: "#728",
    ariaLabel: "Target",
    required: true,
  });
  const problem = el("div", { className: "problem", role: "alert" });
  const form = el("form", "line", relation, "to", target, el("button", "primary", "Link"));
  const dialog = openDialog(`Link ${api.label(entity)}`, form, problem);
  target.focus();
  form.onsubmit = async (event) => {
    event.preventDefault();
    try {
      await api.edit({
        op: "link",
        entity,
        name: relation.value,
        target: target.value.trim().replace(/^(?=\d+$)/, "#"),
      });
      dialog.close();
      announce("change");
    } catch (error) {
      problem.textContent = messageOf(error);
    }
  };
}
