import { once } from "node:events";
import { connect, createServer } from "node:net";

/** A TCP relay to a test's own server, which can be as bad a network as the test likes. */
export async function startRelay(t, serverUrl) {
  const { hostname: host, port } = new URL(serverUrl);
  const links = new Set();
  const relay = {
    /** Each way. */
    delayMs: 0,
    /** New connections are closed at once. */
    isDown: false,
    /** The server gets the next request or socket message that matches, but its connection dies before the reply. */
    loseReplyTo: undefined,
    /** The open connections discard all data from now on, and never close. */
    kill: () => links.forEach((link) => (link.isDead = true)),
    close: () => links.forEach((link) => link.end()),
  };
  const listener = createServer({ noDelay: true }, (client) => {
    const server = connect({ port, host, noDelay: true });
    const link = { isDead: false, end: () => [client, server].forEach((socket) => socket.destroy()) };
    const later = (action) => link.isDead || setTimeout(action, relay.delayMs);
    links.add(link);
    client.on("data", (bytes) => {
      later(() => server.write(bytes));
      if (!relay.loseReplyTo?.test(readable(bytes))) return;
      relay.loseReplyTo = undefined;
      server.removeAllListeners("data").once("data", () => (link.isDead = true));
    });
    server.on("data", (bytes) => later(() => client.write(bytes)));
    client.on("close", link.end).on("error", link.end);
    server.on("close", () => later(link.end)).on("error", () => {});
    if (relay.isDown) link.end();
  });
  await once(listener.listen(0, host), "listening");
  t.after(() => (relay.close(), listener.close()));
  return Object.assign(relay, { url: `http://${host}:${listener.address().port}` });
}

/** A request's text, or that of a short WebSocket frame, which a browser masks. */
function readable(bytes) {
  const isFrame = bytes[0] === 0x81 && bytes[1] < 0xfe;
  return String(isFrame ? bytes.subarray(6).map((byte, index) => byte ^ bytes[2 + (index % 4)]) : bytes);
}
