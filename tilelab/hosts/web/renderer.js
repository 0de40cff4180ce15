// Executes the commands of command_encoder.py on canvases.

export class CanvasRenderer {
  contexts = new Map(); // image id: 2D context
  target = null;

  // `format` has the encoder's commandLength and opcodes.
  constructor(format) {
    this.format = format;
  }

  addCanvas(id, canvas) {
    this.contexts.set(id, canvas.getContext("2d"));
  }

  // `commands` is an Int32Array. `pixels` holds the RGBA bytes of each upload, one after another.
  execute(commands, pixels) {
    const { commandLength, opcodes } = this.format;
    let pixelOffset = 0;
    for (let index = 0; index < commands.length; index += commandLength) {
      const [opcode, operand, x, y, left, top, width, height] = commands.subarray(
        index,
        index + commandLength,
      );
      switch (opcode) {
        case opcodes.draw: {
          const { canvas } = this.contexts.get(operand);
          this.target.drawImage(canvas, left, top, width, height, x, y, width, height);
          break;
        }
        case opcodes.fill:
          this.target.fillStyle = `#${(operand >>> 0).toString(16).padStart(8, "0")}`;
          this.target.fillRect(x, y, width, height);
          break;
        case opcodes.clear:
          this.target.clearRect(x, y, width, height);
          break;
        case opcodes.select:
          this.target = this.contexts.get(operand);
          break;
        case opcodes.create:
          this.addCanvas(operand, new OffscreenCanvas(width, height));
          break;
        case opcodes.upload: {
          const image = new ImageData(width, height);
          image.data.set(pixels.subarray(pixelOffset, pixelOffset + image.data.length));
          pixelOffset += image.data.length;
          this.contexts.get(operand).putImageData(image, 0, 0);
          break;
        }
        case opcodes.release:
          this.contexts.get(operand).canvas.width = 0; // frees the pixels before the next collection
          this.contexts.delete(operand);
          break;
      }
    }
  }
}
