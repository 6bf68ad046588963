package org.airgraph.cli;

import java.io.PrintStream;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarConsumer;
import me.tongfei.progressbar.ProgressBarStyle;
import org.airgraph.model.Progress;
import org.jspecify.annotations.Nullable;

/** One bar at a time, for the current stage, which leaves no trace on the screen. */
final class ProgressBars implements Progress {
  private static final String ERASE_LINE = "\r\033[K";
  private static final int WIDTH = 79;

  private final PrintStream screen;
  private @Nullable ProgressBar bar;
  private String stage = "";

  ProgressBars(PrintStream screen) {
    this.screen = screen;
  }

  @Override
  public synchronized void update(String stage, long done, long total) {
    if (bar == null || !stage.equals(this.stage)) {
      end();
      this.stage = stage;
      bar =
          new ProgressBarBuilder()
              .setTaskName(Text.cut(Text.printable(stage), WIDTH / 3))
              .setInitialMax(total)
              .setStyle(ProgressBarStyle.UNICODE_BLOCK)
              .setUpdateIntervalMillis(200)
              .continuousUpdate()
              .setConsumer(new Line())
              .build();
    }
    bar.maxHint(total).stepTo(done);
  }

  synchronized void end() {
    if (bar != null) {
      bar.close();
      bar = null;
    }
  }

  /** The library's own consumer opens the terminal to ask for its size, which takes long. */
  private final class Line implements ProgressBarConsumer {
    private boolean closed;

    @Override
    public int getMaxRenderedLength() {
      return WIDTH;
    }

    @Override
    public synchronized void accept(String rendered) {
      if (!closed) {
        screen.print(ERASE_LINE + rendered);
      }
    }

    @Override
    public synchronized void close() {
      closed = true;
      screen.print(ERASE_LINE);
    }
  }
}
