// What the page uses of terrain.js, which Emscripten writes.

export interface Callbacks {
  beginRead(read: number, offset: number, count: number, bytes: number): void;
  forgetRead(read: number): void;
  takeSetting(help: string, initial: string, low: number, high: number, whole: number): void;
  takeWord(word: string): void;
}

export interface Wasm {
  HEAPU8: Uint8Array;
  ccall(name: string, result: "string", types: string[], values: unknown[]): string;
  ccall(name: string, result: "number", types: string[], values: unknown[]): number;
}

export default function loadWasm(callbacks: Callbacks): Promise<Wasm>;
