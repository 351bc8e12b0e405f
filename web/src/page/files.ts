import { byId } from "./dom";

/** Calls `open` with each file that is picked, or dropped anywhere on the page. */
export function listenForFiles(open: (file: File) => void): void {
  const picker = byId<HTMLInputElement>("file");
  byId("open").onclick = () => picker.click();
  picker.onchange = () => {
    if (picker.files?.[0]) open(picker.files[0]);
    picker.value = "";
  };
  const { classList } = document.body;
  addEventListener("dragover", (event) => {
    event.preventDefault();
    classList.toggle("dragging", event.dataTransfer?.types.includes("Files") ?? false);
  });
  addEventListener("dragleave", () => classList.remove("dragging"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    classList.remove("dragging");
    const files = [...(event.dataTransfer?.files ?? [])];
    // An OBJ often comes with its materials and textures.
    if (files.length > 0) open(files.find((file) => /\.(glb|obj)$/i.test(file.name)) ?? files[0]);
  });
}
