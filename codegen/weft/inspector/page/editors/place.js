/** Where a value is, and so how to change it. */

import * as api from "../api.js";
import { announce, session } from "../model/session.js";

/** @typedef {{element: HTMLElement, update: (value: api.Value) => void}} Editor */

/**
 * @typedef {object} Owner
 * @property {api.Handle | null} entity Null for the singletons.
 * @property {Record<api.Handle, api.Summary>} mentioned
 */

export class Place {
  /**
   * @param {Owner} owner
   * @param {api.Path} path
   * @param {api.Handle} [target] of the link whose data this is
   */
  constructor(owner, path, target) {
    this.owner = owner;
    this.path = path;
    this.target = target;
  }

  get label() {
    return this.target ? `${this.path} to ${api.label(this.target)}` : this.path;
  }

  /** Whether it can be plotted: a recording has no local data, and a plot no link's. */
  get isRecorded() {
    const { components, singletons } = session.schema;
    const [holder] = this.path.split(/[.[]/);
    return (
      !this.target && ![...components, ...singletons].some(({ name, local }) => local && name === holder)
    );
  }

  /** @param {string} step such as ".x" or "[2]" */
  below(step) {
    return new Place(this.owner, this.path + step, this.target);
  }

  /** @param {api.Value} value */
  async set(value) {
    await api.edit({ op: "set", entity: this.owner.entity, path: this.path, target: this.target, value });
    announce("change");
  }
}
