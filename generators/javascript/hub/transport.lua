-- The part of boceto_link.mjs that finds Boceto and carries bytes.
return [==[
// ---- Lines ----

function dial(port) {
  const [socket, pieces] = [net.connect({ host: "127.0.0.1", port, noDelay: true }).unref(), []];
  socket.on("data", (bytes) => pieces.push(bytes)).on("error", () => socket.destroy());
  return {
    send: (bytes) => (socket.destroyed ? null : socket.writableNeedDrain ? 0 : (socket.write(bytes), bytes.length)),
    receive: () => (socket.destroyed ? null : pieces[0] ? joined(pieces.splice(0)) : NOTHING),
    close: () => socket.destroy(),
  };
}

function fileLine(file) {
  const descriptor = typeof file === "function" ? null : fs.openSync(file, "w");
  function send(bytes) {
    try {
      return descriptor === null ? (file(bytes), bytes.length) : fs.writeSync(descriptor, bytes);
    } catch {
      return null;
    }
  }
  return { send, receive: () => NOTHING, close: () => descriptor === null || fs.closeSync(descriptor) };
}

/** Another user could put a file in a folder above the game's, such as /tmp. */
function readOwn(path) {
  try {
    const about = fs.statSync(path, { throwIfNoEntry: false });
    return about?.isFile() && about.uid === (host.geteuid?.() ?? about.uid) ? fs.readFileSync(path, "latin1") : null;
  } catch {
    return null;
  }
}

function findAddress({ address, repository }) {
  address ||= host?.env.BOCETO_LINK;
  for (let up = 0; host && !address && up < (repository ? 1 : MOST_FOLDERS); up++) {
    address = readOwn(`${repository ?? "."}/${"../".repeat(up)}.boceto/link`);
  }
  const [, port, ...halves] = /^(\d{1,5}) ([\da-f]{16})([\da-f]{16})\s*$/i.exec(address ?? "") ?? [];
  return port > 0 && port < 65536 ? [Number(port), ...halves] : [];
}

]==]
