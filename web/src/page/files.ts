import { byId } from "./dom";

/** Calls `open` with the files that are picked, or dropped anywhere on the page. */
export function listenForFiles(open: (files: File[]) => void): void {
  const picker = byId<HTMLInputElement>("file");
  byId("open").onclick = () => picker.click();
  picker.onchange = () => {
    if (picker.files?.length) open([...picker.files]);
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
    if (files.length > 0) open(files);
  });
}
