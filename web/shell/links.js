/**
 * Reads the site's links, opened or pasted, without what a chat has stuck to them: `'s`, `.Come`, `),`, `**`, `です`.
 * It only cuts, and never inside a run of letters and digits, so a wrong link stays wrong.
 * `chalicelib/links.py` does the same on the server and for the command.
 */

import { get, Problem } from "./api.js";

/** @typedef {{ address: string, site?: string }} Link `address` is a hash, and `site` the host that the link names */

/** An id, an invitation or a seal. Not even a hyphen can follow one. */
const HEX = /^[\da-f]{20,}(?![\da-z])/i;
/** Such as `all-time`, `2027-W01` or, in a query, `get_me`. */
const [SEGMENT, TERM] = [/^[\da-z]+(?:-[\da-z]+)*/i, /^[\da-z]+(?:[-_][\da-z]+)*/i];
const CODE = /^[^\dA-Z]*([\dA-Z]{3})[^\dA-Z]{0,3}([\dA-Z]{3})(?![\dA-Z])/;
const LINK = /(?:https?:\/\/([\w.:[\]-]+)(?:\/|\/index\.html)?(?:\?[^\s#]*)?)?(#\/\S*|\/api\/(?:runs|tables)\/\S*)/gi;
const INVITATION = /(?<![\da-z])[\da-f]{36}(?![\da-z])/i;
const IN_THE_API = /** @type {Record<string, string>} */ ({ t: "tables", invite: "invitations" });

/**
 * The address that was meant.
 * @param {string} hash
 */
export function cleanAddress(hash) {
  const [, path, search] = /^#\/([^?]*)\??(.*)/s.exec(unescaped(hash)) ?? [];
  if (path === undefined) return hash;
  /** @type {string[]} */
  const kept = [];
  for (const segment of path.split("/")) {
    const code = kept.join() === "join" && codeIn(segment.replace(/%[\dA-F]{2}/gi, " "));
    const word = code || start(segment, SEGMENT).toLowerCase();
    // Without its id, `#/check/<id>` would be another screen.
    if (!word && kept.length && !kept.some((each) => HEX.test(each)) && hasWords(segment)) return hash;
    if (word) kept.push(word);
    if (word.length < segment.length) return `#/${kept.join("/")}`;
  }
  const query = search.split("&").map(cleanPair).filter(Boolean).join("&");
  return `#/${kept.join("/")}${query && "?"}${query}`;
}

/**
 * The link in a pasted text. Of several, one that leads to a table or a guild comes first.
 * @param {string} typed
 * @returns {Link | null}
 */
export function linkIn(typed) {
  const text = unescaped(typed);
  const links = [...text.matchAll(LINK)].map(([, site, address]) => ({
    address: cleanAddress(address.replace(/^\/api\/runs/i, "#/replay").replace(/^\/api\/tables/i, "#/t")),
    site: site?.toLowerCase(),
  }));
  const invitation = INVITATION.exec(text)?.[0].toLowerCase();
  const link = links.find(({ address }) => /^#\/(t|join|invite)\//.test(address)) ?? links[0];
  return link ?? (invitation ? { address: `#/invite/${invitation}` } : null);
}

/**
 * A table's code, from `K7M-Q2X`, `k7m q2x.`, `Code: K7MQ2X` or `K7MQ2X's`.
 * @param {string} typed
 */
export function codeIn(typed) {
  const text = typed.normalize("NFKC").toUpperCase();
  const named = /\bCODE\b(?:\s+IS\b)?(.{6,})/.exec(text)?.[1] ?? text;
  return (CODE.exec(named) ?? /^([\dA-Z]{3})([\dA-Z]{3})$/.exec(named.replace(/[^\p{L}\p{N}]/gu, "")))
    ?.slice(1)
    .join("");
}

/**
 * Where a pasted link leads on this site, which may go by several names. Throws a Problem if that is nowhere.
 * @param {Link} link
 * @param {AbortSignal} signal
 */
export async function destination({ address, site }, signal) {
  const [, kind, id] = address.split(/[/?]/);
  const elsewhere =
    site && site !== location.host && new Problem(404, { detail: `That link is for ${site}: open it as it is.` }, "");
  try {
    if (kind === "join" && id) return `#/t/${(await get(`/codes/${id}`, { signal })).table_id}`;
    if (Object.hasOwn(IN_THE_API, kind) && id) await get(`/${IN_THE_API[kind]}/${id}`, { signal });
    else if (elsewhere) throw elsewhere;
    return address;
  } catch (error) {
    throw (error instanceof Problem && error.status === 404 && elsewhere) || error;
  }
}

/** @param {string} text */
const unescaped = (text) => text.replace(/%[2-7][\dA-F]/gi, decodeURIComponent);

/** @param {string} text */
const hasWords = (text) => /[\da-z]/i.test(text.replace(/%[\dA-F]{2}/gi, ""));

/** @type {(text: string, shape: RegExp) => string} */
const start = (text, shape) => HEX.exec(text)?.[0].toLowerCase() ?? shape.exec(text)?.[0] ?? "";

/** @param {string} pair `name` or `name=value` */
function cleanPair(pair) {
  const name = start(pair, TERM);
  if (!name || pair[name.length] !== "=") return name;
  const value = pair.slice(name.length + 1);
  // A value that is wrong from its first letter is for the screen to refuse.
  return `${name}=${start(value, TERM) || (hasWords(value) ? value : "")}`;
}
