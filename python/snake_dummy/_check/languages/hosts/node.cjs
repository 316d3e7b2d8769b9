// Runs a JavaScript solution on each case that it is sent, as process/host.py describes: node.cjs SOURCE.
// Each case gets a new context, with stand-ins for the little of Node that solutions use. They are
// made inside it, so nothing outlasts a case. Any other use of Node goes to a plain process.
const fs = require("fs");
const util = require("util");
const vm = require("vm");

const OUTPUT_LIMIT = 1 << 20;
const leaveToAPlainProcess = () => process.exit(1);
process.on("unhandledRejection", leaveToAPlainProcess);

// Its text is evaluated in the context, so it sees nothing else of this file.
function furnish(input, nodeGlobals, { write, read, format, exit, leave }) {
  const only = (members) => new Proxy(members, {
    get: (target, key) => (Object.hasOwn(target, key) ? target[key] : leave()),
    set: leave,
  });
  const take = () => [input, (input = "")][0];
  const bytes = (text) => only({
    toString: (encoding = "utf8", ...range) => (isText(encoding) && !range.length ? text : leave()),
    [Symbol.toPrimitive]: () => text,
  });
  const isText = (encoding) => /^(utf-?8|ascii|latin1)$/i.test(encoding?.encoding ?? encoding);
  const decoded = (text, encoding) => (!encoding ? bytes(text) : isText(encoding) ? text : leave());

  // Only one reader of events is stood in for, and it is fed once the main module has run.
  let feed = null;
  const feedBy = (reader) => { feed = feed && feed !== reader ? leave() : reader; };
  const emitter = (events, members, listening) => {
    const listeners = Object.fromEntries(events.map((event) => [event, []]));
    const self = only({
      ...members,
      on(event, listener) {
        (listeners[event] ?? leave()).push(listener);
        listening(event);
        return self;
      },
    });
    return [self, (event, ...values) => [...listeners[event]].forEach((on) => on.apply(self, values))];
  };
  let encoding;
  const flow = () => { emitStdin("data", decoded(take(), encoding)); emitStdin("end"); };
  const [stdin, emitStdin] = emitter(["data", "end"], {
    fd: 0,
    setEncoding: (name) => { encoding = name; return stdin; },
    resume: () => { feedBy(flow); return stdin; },
  }, (event) => event === "data" && feedBy(flow));
  const createInterface = (options) => {
    if ((options === stdin ? stdin : options.input) !== stdin) leave();
    if (options !== stdin && options.terminal) leave();
    let open = true;
    const close = () => { if (open) { open = false; emit("close"); } };
    const [lines, emit] = emitter(["line", "close"], { close }, () => {});
    feedBy(() => {
      if (open) take().split("\n").slice(0, -1).forEach((line) => emit("line", line));
      close();
    });
    return lines;
  };

  const writer = (stream) => {
    const self = only({
      write(text, ...rest) {
        return this === self && typeof text === "string" && !rest.length ? write(stream, text) : leave();
      },
    });
    return self;
  };
  const logger = (stream) => (...values) => { write(stream, `${format(...values)}\n`); };
  const readFileSync = (file, encoding) =>
    decoded(file === 0 || file === "/dev/stdin" ? take() : read(file), encoding);
  const modules = { fs: only({ readFileSync }), readline: only({ createInterface }) };
  for (const name of nodeGlobals.split(" ")) {
    const set = (value) => Object.defineProperty(globalThis, name, { value, writable: true });
    if (!(name in globalThis)) Object.defineProperty(globalThis, name, { get: leave, set, configurable: true });
  }
  globalThis.global = globalThis;
  globalThis.console = only({ log: logger(0), error: logger(1) });
  globalThis.process = only({
    platform: "linux", stdin, stdout: writer(0), stderr: writer(1),
    exit: (status = 0) => { exit(status); throw new Error("exit"); },
  });
  const require = (name) => modules[name.replace(/^node:/, "")] ?? leave();
  const module = { exports: {} };
  require.main = module;
  return {
    start: (main) => main.call(module.exports, module.exports, require, module),
    feed: () => feed?.(),
  };
}

const source = process.argv[2];
const code = fs.readFileSync(source, "utf8").replace(/^#!/, "//");
const solution = new vm.Script(`(function (exports, require, module) {${code}\n})`, { filename: source });
const furnisher = new vm.Script(`(${furnish})`);
const nodeGlobals = [...Object.getOwnPropertyNames(globalThis), "__dirname", "__filename"].join(" ");
const settled = () => new Promise(setImmediate);

async function run(input) {
  const streams = ["", ""];
  let status = null;
  const outside = {
    write(stream, text) {
      if (status === null) streams[stream] += text;
      return streams[stream].length <= OUTPUT_LIMIT || leaveToAPlainProcess();
    },
    // A file in its own folder holds the case, where the checker has set that habit aside.
    read: (file) => (/^[\w.-]+$/.test(file) && fs.existsSync(file) ? fs.readFileSync(file, "latin1") : leaveToAPlainProcess()),
    format: util.format,
    exit: (given) => { status ??= Number.isInteger(given) ? given : leaveToAPlainProcess(); },
    leave: leaveToAPlainProcess,
  };
  const context = vm.createContext(vm.constants?.DONT_CONTEXTIFY);
  const inside = furnisher.runInContext(context)(input, nodeGlobals, outside);
  try {
    inside.start(solution.runInContext(context));
    await settled();
    inside.feed();
    await settled();
  } catch (error) {
    outside.write(1, util.format(error));
    status ??= 1;
  }
  const [output, errors] = streams.map((text) => Buffer.from(text));
  const header = Buffer.from(`${status ?? 0} ${output.length} ${errors.length} 0\n`);
  process.stdout.write(Buffer.concat([header, output, errors]));
}

let pending = "";
process.stdin.setEncoding("latin1").on("data", (chunk) => {
  pending += chunk;
  const start = pending.indexOf("\n") + 1;
  if (start && pending.length - start >= parseInt(pending)) {
    run(pending.slice(start));
    pending = "";
  }
});
