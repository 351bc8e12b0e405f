// A game server on WebSockets, which serves the page too. Options: --host ADDRESS, --port PORT.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { Clock, MAX_PACKET_SIZE, NetServer, init } from "foothold";
import sirv from "sirv";
import { WebSocketServer } from "ws";
import { Game } from "./public/game.js";

const MOST_BUFFERED = 65536; // bytes. A socket that is further behind is skipped, as a lossy link would.
const options = { host: { type: "string", default: "127.0.0.1" }, port: { type: "string", default: "8080" } };
const { host, port } = parseArgs({ options }).values;

const pathOf = (name) => fileURLToPath(new URL(name, import.meta.url));
const folders = {
  foothold: sirv(pathOf("node_modules/foothold/dist")),
  three: sirv(pathOf("node_modules/three")),
  assets: sirv(pathOf("../../../assets")),
};
const page = sirv(pathOf("public"));
const level = readFileSync(pathOf("../yard.fhl"));
const http = createServer((request, response) => {
  const [, folder, ...rest] = request.url.split("/");
  if (folder === "yard.fhl") return response.end(level);
  if (!Object.hasOwn(folders, folder)) return page(request, response);
  request.url = `/${rest.join("/")}`;
  folders[folder](request, response);
});

await init();
const game = new Game(level);

const server = new NetServer(game.world, game.options);
const sockets = new Map();
let connections = 0;

new WebSocketServer({ server: http, maxPayload: MAX_PACKET_SIZE }).on("connection", (socket) => {
  const connection = connections++;
  sockets.set(connection, socket);
  socket.on("message", (bytes) => server.receive(connection, bytes));
  socket.on("error", () => socket.terminate());
  socket.on("close", () => {
    sockets.delete(connection);
    server.disconnect(connection);
  });
});

function serve(ticks) {
  for (const { kind, connection, character } of server.events()) {
    if (kind === "left") character?.dispose();
    else {
      const position = [(connection % 16) - 7.5, 0, 7];
      const player = { key: connection + 1, position, yaw: Math.PI, settings: { respawn: { enabled: true } } };
      server.setCharacter(connection, game.world.createCharacter(player));
    }
  }
  for (; ticks > 0; ticks--) server.step();
  for (const { connection, bytes } of server.packets()) {
    const socket = sockets.get(connection);
    if (socket?.bufferedAmount < MOST_BUFFERED) socket.send(bytes);
  }
}

const clock = new Clock();
let last = performance.now();
setInterval(() => {
  const now = performance.now();
  serve(clock.advance((now - last) / 1000));
  last = now;
  const { tick, playerCount, stats } = server.state;
  game.report(tick, playerCount, stats.desyncs);
}, 4);

http.listen(Number(port), host, () => console.log(`open http://${host}:${http.address().port}/ in two windows`));
