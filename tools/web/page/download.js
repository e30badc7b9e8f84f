// Fetches the runtime and the game's files, side by side.
import createRuntime from "./runtime.js";

/** @typedef {import("./runtime.js").Runtime} Runtime */

/**
 * What tools/web/bundle wrote. A server that compresses does not tell the sizes.
 * @typedef {{ script: string, sizes: Record<string, number> }} Manifest
 */

const BLOCK = 512;

/** @param {string} name */
async function request(name) {
  // A cached file is checked with the server, so that the parts of two releases never meet.
  const response = await fetch(new URL(name, import.meta.url).href, { cache: "no-cache" }).catch(error => {
    throw new Error(`cannot download ${name}: ${error.message}`);
  });
  if (!response.ok) throw new Error(`cannot download ${name}: the server answered ${response.status}`);
  return response;
}

/**
 * @param {string} name
 * @param {(bytes: number) => void} count
 */
async function openCounted(name, count) {
  const counter = new TransformStream({
    transform(chunk, next) {
      count(chunk.length);
      next.enqueue(chunk);
    },
  });
  return /** @type {ReadableStream} */ ((await request(name)).body).pipeThrough(counter);
}

/**
 * Compiles while it downloads, whatever type the server gives the file.
 * @param {ReadableStream} stream
 */
function compile(stream) {
  const response = new Response(stream, { headers: { "Content-Type": "application/wasm" } });
  return WebAssembly.compileStreaming(response).catch(error => {
    throw new Error(`runtime.wasm is damaged, or this browser lacks WebAssembly SIMD: ${error.message}`);
  });
}

/** @param {ReadableStream} stream */
async function decompress(stream) {
  const plain = new Response(stream.pipeThrough(new DecompressionStream("gzip")));
  return new Uint8Array(await plain.arrayBuffer().catch(() => {
    throw new Error("game.data is damaged or incomplete");
  }));
}

/**
 * The files of an archive in tar's ustar format.
 * @param {Uint8Array} tar
 * @returns {Generator<[string, Uint8Array]>}
 */
function* filesIn(tar) {
  const decoder = new TextDecoder();
  for (let at = 0; tar[at];) {
    /** @type {(start: number, length: number) => string} */
    const field = (start, length) => decoder.decode(tar.subarray(at + start, at + start + length)).split("\0")[0];
    const folder = field(345, 155), name = field(0, 100), size = parseInt(field(124, 12), 8);
    yield [folder ? `${folder}/${name}` : name, tar.subarray(at + BLOCK, at + BLOCK + size)];
    at += BLOCK + Math.ceil(size / BLOCK) * BLOCK;
  }
}

/**
 * A game's files may lie beside its folder, as in "../common/button.lua".
 * @param {string} name
 */
function resolve(name) {
  const parts = name.startsWith("/") ? [] : ["game"];
  for (const part of name.split("/")) {
    if (part == "..") parts.pop();
    else if (part && part != ".") parts.push(part);
  }
  return `/${parts.join("/")}`;
}

/**
 * @param {Runtime["FS"]} FS
 * @param {Uint8Array} tar
 */
function unpack(FS, tar) {
  FS.mkdirTree("/game");
  FS.chdir("/game");
  for (const [name, bytes] of filesIn(tar)) {
    const path = resolve(name);
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bytes, { canOwn: true });
  }
}

/**
 * @param {WebAssembly.Module} module
 * @param {object} settings
 * @returns {Promise<Runtime>}
 */
function instantiate(module, settings) {
  return new Promise((resolve, reject) => {
    /** @type {(imports: WebAssembly.Imports, take: Function) => object} */
    const instantiateWasm = (imports, take) => {
      WebAssembly.instantiate(module, imports).then(instance => take(instance, module)).catch(reject);
      return {};
    };
    createRuntime({ ...settings, instantiateWasm }).then(resolve, reject);
  });
}

/**
 * Gives a runtime whose current folder holds the game, and the name of the game's script.
 * @param {object} settings Emscripten's, for its Module.
 * @param {(share: number) => void} onProgress
 */
export async function download(settings, onProgress) {
  /** @type {Manifest} */
  const { script, sizes } = await (await request("game.json")).json();
  const total = sizes["runtime.wasm"] + sizes["game.data"];
  let arrived = 0;
  const count = (/** @type {number} */ bytes) => onProgress(Math.min((arrived += bytes) / total, 1));
  const [runtime, tar] = await Promise.all([
    openCounted("runtime.wasm", count).then(compile).then(module => instantiate(module, settings)),
    openCounted("game.data", count).then(decompress),
  ]);
  unpack(runtime.FS, tar);
  return { runtime, script };
}
