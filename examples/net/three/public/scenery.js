// All that the page draws but the players.
import * as THREE from "three";

export function createView() {
  const renderer = new THREE.WebGLRenderer();
  const camera = new THREE.PerspectiveCamera(60);
  const scene = new THREE.Scene();
  scene.background = new THREE.Color("#bfdcf2");
  const sun = new THREE.DirectionalLight("white", 2);
  sun.position.set(3, 5, 2);
  scene.add(sun, new THREE.HemisphereLight("white", "#556", 1.2));
  const resize = () => {
    renderer.setSize(innerWidth, innerHeight);
    camera.aspect = innerWidth / innerHeight;
    camera.updateProjectionMatrix();
  };
  addEventListener("resize", resize);
  resize();
  document.body.append(renderer.domElement);
  return { renderer, camera, scene };
}

/** A mesh of the collider's own triangles. */
export function meshOf(collider) {
  const geometry = new THREE.BufferGeometry();
  geometry.setAttribute("position", new THREE.BufferAttribute(collider.shape.getTriangles(), 3));
  geometry.computeVertexNormals();
  const color = { lift: "#e8a33d", floor: "#7fae6b" }[collider.name] ?? "#a9a49a";
  const mesh = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color }));
  mesh.scale.copy(collider.getSettings().scale);
  return mesh;
}
