/** The module, gzipped and in base64, so that no bundler, host or worker has a file to find. wasm/build writes it. */
declare const packed: string;
export default packed;
