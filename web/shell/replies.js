/** The type of each address's reply, by the OpenAPI document. Only the type checker loads this file. */

/** @import { paths as Paths } from "api" */

/**
 * `/runs/{run_id}?x=1` becomes `["", "runs", string]`.
 * @template {string} Path
 * @typedef {Path extends `${infer Bare}?${string}` ? Segments<Bare>
 *   : Path extends `${infer First}/${infer Rest}` ? [...Segments<First>, ...Segments<Rest>]
 *   : [Path extends `{${string}}` ? string : Path]} Segments
 */

/**
 * @template Operation
 * @typedef {Operation extends { responses: { 200: { content: infer Content } } | { 201: { content: infer Content } } }
 *   ? Content extends { "application/json": infer Json } ? Json : { file: Blob, link: string | null }
 *   : Operation extends object ? null : never} Success
 */

/**
 * @template {"get" | "post"} Method
 * @template {string} Path
 * @typedef {{ [Route in keyof Paths]: Segments<Path> extends Segments<Route> ? Success<Paths[Route][Method]> : never }[keyof Paths]} Matches
 */

/**
 * It is unknown for an address that the API does not have, or of which too little is spelled out.
 * @template {"get" | "post"} Method
 * @template {string} Path
 * @typedef {Path extends string ? ([Matches<Method, Path>] extends [never] ? unknown : Matches<Method, Path>) : never} Reply
 */

export {};
