// The texts of the labels table.
import { book } from "book.js";

/**
 * Return the text for `key` with its placeholders replaced by `values`.
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export const formatLabel = (key, values = {}) =>
  book.labels[key].replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
