package org.airgraph.viz.picture;

import java.awt.AWTError;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.font.TextLayout;
import java.awt.geom.AffineTransform;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.airgraph.model.AirGraphException;
import org.airgraph.viz.graph.Colour;
import org.airgraph.viz.graph.Lettering;
import org.airgraph.viz.layout.Box;
import org.airgraph.viz.layout.Figure;

/** PNG at twice the size of the SVG, for print, with the provenance in a text chunk. */
public final class PngCanvas implements Canvas {
  private static final double SCALE = 2;
  private static final double MOST_PIXELS = 32e6;
  private static final String METADATA_FORMAT = "javax_imageio_png_1.0";

  private final Graphics2D graphics;
  private final Font preferred;

  private PngCanvas(Graphics2D graphics) {
    this.graphics = graphics;
    preferred =
        Stream.of("Liberation Sans", "Arial", "Helvetica")
            .map(name -> new Font(name, Font.PLAIN, 1))
            .filter(font -> font.getFamily(Locale.ROOT).equals(font.getName()))
            .findFirst()
            .orElseGet(PngCanvas::fallback);
  }

  /** Returns 0: labels are made printable when they are laid out. */
  public static long write(Figure figure, OutputStream out) throws IOException {
    write(new Painter(figure), figure.provenanceText(), out);
    return 0;
  }

  static void write(Drawing drawing, String provenance, OutputStream out) throws IOException {
    double scale = Math.min(SCALE, Math.sqrt(MOST_PIXELS / drawing.width() / drawing.height()));
    BufferedImage image =
        new BufferedImage(
            (int) (drawing.width() * scale),
            (int) (drawing.height() * scale),
            BufferedImage.TYPE_3BYTE_BGR);
    try {
      Graphics2D graphics = image.createGraphics();
      graphics.fillRect(0, 0, image.getWidth(), image.getHeight());
      graphics.scale(scale, scale);
      graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
      graphics.setRenderingHint(
          RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
      graphics.setRenderingHint(
          RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
      drawing.paint(new PngCanvas(graphics));
      graphics.dispose();
    } catch (LinkageError | InternalError | AWTError e) {
      throw new AirGraphException(
          "This Java cannot draw text ("
              + e.getMessage()
              + "). Install fontconfig and a font, or write .svg.",
          e);
    }
    encode(image, provenance, out);
  }

  private static void encode(BufferedImage image, String provenance, OutputStream out)
      throws IOException {
    ImageWriter writer = ImageIO.getImageWritersByFormatName("png").next();
    IIOMetadataNode entry = new IIOMetadataNode("iTXtEntry");
    Map.of(
            "keyword",
            "Comment",
            "compressionFlag",
            "FALSE",
            "compressionMethod",
            "0",
            "languageTag",
            "",
            "translatedKeyword",
            "",
            "text",
            provenance)
        .forEach(entry::setAttribute);
    IIOMetadataNode root = new IIOMetadataNode(METADATA_FORMAT);
    root.appendChild(new IIOMetadataNode("iTXt")).appendChild(entry);
    IIOMetadata metadata = writer.getDefaultImageMetadata(new ImageTypeSpecifier(image), null);
    metadata.mergeTree(METADATA_FORMAT, root);
    try (ImageOutputStream stream = new MemoryCacheImageOutputStream(out)) {
      writer.setOutput(stream);
      writer.write(new IIOImage(image, null, metadata));
    } finally {
      writer.dispose();
    }
  }

  @Override
  public void disc(double x, double y, double radius, Colour fill, Stroke outline) {
    Shape circle = new Ellipse2D.Double(x - radius, y - radius, 2 * radius, 2 * radius);
    fill(circle, fill);
    draw(circle, outline);
  }

  @Override
  public void box(Box box, Colour fill) {
    fill(new Rectangle2D.Double(box.left(), box.top(), box.width(), box.height()), fill);
  }

  @Override
  public void line(double fromX, double fromY, double toX, double toY, Stroke stroke) {
    draw(new Line2D.Double(fromX, fromY, toX, toY), stroke);
  }

  @Override
  public void text(String text, double x, double baseline, Anchor anchor, Type type) {
    if (text.isEmpty()) {
      return;
    }
    Font face = preferred.canDisplayUpTo(text) < 0 ? preferred : fallback();
    Font font = face.deriveFont(type.bold() ? Font.BOLD : Font.PLAIN, (float) type.size());
    TextLayout layout = new TextLayout(text, font, graphics.getFontRenderContext());
    // A font wider than the one measured is narrowed, so that labels still keep apart.
    double width = Math.min(layout.getAdvance(), Lettering.width(text, type.size(), type.bold()));
    AffineTransform place =
        AffineTransform.getTranslateInstance(x - width * anchor.share, baseline);
    place.scale(width / Math.max(layout.getAdvance(), 1e-6), 1);
    Shape letters = layout.getOutline(place);
    if (type.halo()) {
      draw(letters, new Stroke(Colour.WHITE, 3));
    }
    fill(letters, type.colour());
  }

  /** A logical font, which draws on all the fonts of the machine. */
  private static Font fallback() {
    return new Font(Font.SANS_SERIF, Font.PLAIN, 1);
  }

  private void fill(Shape shape, Colour colour) {
    graphics.setColor(new Color(colour.rgb()));
    graphics.fill(shape);
  }

  private void draw(Shape shape, Stroke stroke) {
    List<Integer> lengths = stroke.dash().lengths();
    float[] dashes = new float[lengths.size()];
    for (int at = 0; at < dashes.length; at++) {
      dashes[at] = lengths.get(at);
    }
    graphics.setColor(new Color(stroke.colour().rgb()));
    graphics.setStroke(
        new BasicStroke(
            (float) stroke.width(),
            BasicStroke.CAP_BUTT,
            BasicStroke.JOIN_ROUND,
            1,
            lengths.isEmpty() ? null : dashes,
            0));
    graphics.draw(shape);
  }
}
