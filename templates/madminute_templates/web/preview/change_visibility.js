// Whether "Just changed" is hidden. The choice applies to every view, and survives saves and reloads.
import { recall, remember } from "stored.js";

const STORAGE_KEY = "isChangeHidden";

class ChangeVisibility extends EventTarget {
  isHidden = recall("sessionStorage", STORAGE_KEY) === true;

  /** @param {boolean} isHidden */
  setHidden(isHidden) {
    this.isHidden = isHidden;
    remember("sessionStorage", STORAGE_KEY, isHidden);
    this.dispatchEvent(new Event("change"));
  }
}

export const changeVisibility = new ChangeVisibility();
