package io.cqlens.core.message;

import io.cqlens.core.document.SourceWindow;
import io.cqlens.core.event.Source;
import io.cqlens.core.stored.Stored;

/**
 * Log that existed and could not be read, such as a file deleted before its turn.
 *
 * @param id the same whenever the same gap is reported again
 * @param time about when the lost log begins, in epoch milliseconds
 * @param reason a fixed code such as {@code deleted-unread}
 * @param first the number of the first record that was lost, or 0 if the records are not known. If they are, {@code id}
 *     is that of their segment, and the gap is sent between the slices before and after it
 * @param last the number of the last record that was lost
 */
@Stored(as = "Gap", value = "source id time file reason first last")
public record Gap(Source source, long id, long time, String file, String reason, long first, long last)
        implements Message {
    public Gap(Source source, long id, long time, String file, String reason) {
        this(source, id, time, file, reason, 0, 0);
    }

    /** How many records were lost, or 0 if that is not known. */
    public long records() {
        return first == 0 ? 0 : last - first + 1;
    }

    /** The part of it from a record on. */
    public Gap from(long record) {
        return new Gap(source, id, time, file, reason, Math.max(first, record), last);
    }

    public SourceWindow asRead() {
        return SourceWindow.ofGap(source, time, new SourceWindow.Problem(reason, file, 0), Math.max(1, records()));
    }

    @Override
    public String key() {
        return Message.key(source.cluster(), source.node());
    }
}
