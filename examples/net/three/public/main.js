// The page: it predicts the server's world, and draws it with three.js.
import { NetClient, init } from "foothold";
import { Avatar, Controls, FollowCamera, Player } from "foothold/three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { Game } from "./game.js";
import { createView, meshOf } from "./scenery.js";

await init();
const game = new Game(await (await fetch("yard.fhl")).arrayBuffer());
const model = await new GLTFLoader().loadAsync("assets/mascot.glb");
const { renderer, camera, scene } = createView();
const meshes = new Map(game.level.colliders.map((collider) => [collider, meshOf(collider)]));
scene.add(...meshes.values());
const controls = new Controls(renderer.domElement);
const avatars = new Map();
let player = null;
let follow = null;

const client = new NetClient(game.world, game.options);
const socket = new WebSocket(location.origin.replace("http", "ws"));
socket.binaryType = "arraybuffer";
socket.onmessage = ({ data }) => client.receive(data);

function play(frameTime) {
  for (let ticks = client.advance(frameTime); ticks > 0; ticks--) {
    client.step(player?.character.disposed === false ? player.read(1 / client.state.tickRate) : {});
  }
  for (const bytes of client.packets()) if (socket.readyState === WebSocket.OPEN) socket.send(bytes);
}

function addAvatar({ character, own }) {
  const avatar = new Avatar(character, clone(model.scene), model.animations);
  avatars.set(character, avatar);
  scene.add(avatar.object);
  if (own) {
    player = new Player(character, controls, camera);
    follow = new FollowCamera(camera, avatar, controls);
  }
  return avatar;
}

function draw(frameTime) {
  for (const [character, { object }] of avatars) {
    if (character.disposed && avatars.delete(character)) scene.remove(object);
  }
  for (const pose of client.poses) (avatars.get(pose.character) ?? addAvatar(pose)).drawPose(pose, frameTime);
  for (const [collider, mesh] of meshes) mesh.position.copy(client.colliderPose(collider).position);
  if (follow?.avatar.character.disposed === false) follow.draw(1, frameTime);
  renderer.render(scene, camera);
}

function describe({ status, stats }) {
  if (socket.readyState === WebSocket.CLOSED) return "The server has gone.";
  if (status !== "playing") return client.refusal ?? "Joining";
  return `W, A, S and D walk, and Space jumps. Round trip ${Math.round(1000 * stats.roundTrip)} ms, ${stats.corrections} corrections.`;
}

let last = null;
renderer.setAnimationLoop((time) => {
  const frameTime = (time - (last ?? time)) / 1000;
  last = time;
  play(frameTime);
  draw(frameTime);
  const { state } = client;
  document.getElementById("status").textContent = describe(state);
  game.report(state.confirmedTick, avatars.size, state.stats.desyncs);
});
