// Draws texts in a field's font, one under the other, without touching the page.
(field, { texts, scale, pitch, margin }) => {
  const style = getComputedStyle(field);
  const canvas = document.createElement("canvas");
  const pen = canvas.getContext("2d");
  const setFont = () => {
    pen.font = `${style.fontStyle} ${style.fontWeight} ${parseFloat(style.fontSize) * scale}px ${style.fontFamily}`;
    pen.letterSpacing = `${(parseFloat(style.letterSpacing) || 0) * scale}px`;
  };
  setFont();
  canvas.width = 2 * margin + Math.ceil(Math.max(...texts.map((text) => pen.measureText(text).width)));
  canvas.height = pitch * texts.length;
  setFont(); // resizing forgets it
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.fillStyle = "#000";
  texts.forEach((text, row) => pen.fillText(text, margin, row * pitch + Math.round(0.65 * pitch)));
  return canvas.toDataURL("image/png").split(",")[1];
}
