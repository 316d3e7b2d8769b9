// Loaded before a JavaScript solution, so that it finds on any platform what it finds on the judge.
const fs = require("fs");
const Module = require("module");
const path = require("path");

// The judge runs it in the root folder, so `dev/stdin` works there too.
const isStdin = (name) => typeof name === "string" && /^(\.?\/)?dev\/stdin$/.test(name);
for (const name of ["readFileSync", "readFile"]) {
  const read = fs[name];
  fs[name] = (file, ...rest) => read(isStdin(file) ? 0 : file, ...rest);
}
const { createReadStream, existsSync, openSync } = fs;
fs.createReadStream = (file, ...rest) => (isStdin(file) ? process.stdin : createReadStream(file, ...rest));
fs.existsSync = (file) => isStdin(file) || existsSync(file);
fs.openSync = (file, ...rest) => (isStdin(file) ? 0 : openSync(file, ...rest));
Object.defineProperty(process, "platform", { value: "linux" });

// What runs is a copy, and the modules that it requires lie beside the original.
const neighbours = process.env.SNAKE_DUMMY_NEIGHBOURS;
const { require: load } = Module.prototype;
Module.prototype.require = function (name) {
  const original = neighbours && this === process.mainModule;
  return original ? Module.createRequire(path.join(neighbours, "main.js"))(name) : load.call(this, name);
};
