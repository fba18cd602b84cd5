package io.cqlens.report.format;

import io.cqlens.core.document.Severity;
import io.cqlens.report.model.Phrases;
import org.apache.commons.text.WordUtils;

/** Writes lines for a terminal. All text goes through here, so that no name can carry a control character to it. */
final class Terminal {
    enum Style {
        PLAIN(""),
        BOLD("1"),
        DIM("2"),
        RED("1;31"),
        MAGENTA("1;35"),
        YELLOW("1;33"),
        BLUE("1;34"),
        CYAN("36");

        private final String code;

        Style(String code) {
            this.code = code;
        }

        static Style of(Severity severity) {
            return switch (severity) {
                case CRITICAL -> MAGENTA;
                case HIGH -> RED;
                case MEDIUM -> YELLOW;
                case LOW -> BLUE;
            };
        }
    }

    private static final int WIDTH = 100;

    private final StringBuilder out = new StringBuilder();
    private final boolean colour;

    Terminal(boolean colour) {
        this.colour = colour;
    }

    String written() {
        return out.toString();
    }

    Terminal put(Style style, String text) {
        String visible = Phrases.visible(text);
        out.append(colour && style != Style.PLAIN ? "\u001b[" + style.code + "m" + visible + "\u001b[0m" : visible);
        return this;
    }

    void end() {
        out.append('\n');
    }

    void line(Style style, String text) {
        put(style, text).end();
    }

    /** Wraps text after a lead, such as a label, and lines the rest up under its start. */
    void hang(String lead, String text) {
        hang(lead, Style.PLAIN, text);
    }

    void hang(String lead, Style style, String text) {
        hang(lead, " ".repeat(lead.length()), style, text);
    }

    void hang(String lead, String laterLead, Style style, String text) {
        String margin = lead;
        for (String line : WordUtils.wrap(Phrases.visible(text), WIDTH - laterLead.length(), "\n", false)
                .split("\n")) {
            put(Style.DIM, margin).line(style, line);
            margin = laterLead;
        }
    }
}
