/** Formats with a NUL near their start, which ripgrep passes over. */
const BINARY_FORMATS = {
  images: "png jpg jpeg gif webp avif heic bmp ico icns tif tiff psd exr",
  media: "mp3 mp4 m4a mov mkv avi webm wav flac ogg glb blend",
  archives: "zip gz tgz bz2 xz zst 7z rar tar jar whl dmg iso docx xlsx pptx",
  programs: "exe dll so dylib wasm pyc class ttf otf woff woff2",
  data: "safetensors gguf onnx pt pth ckpt h5 tflite npy npz parquet arrow sqlite",
};

export const BINARY_NAME = new RegExp(`\\.(${Object.values(BINARY_FORMATS).join(" ").replaceAll(" ", "|")})$`, "i");
