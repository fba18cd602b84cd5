package io.cqlens.sinks.delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cqlens.core.error.UnreachableException;
import io.cqlens.report.fixture.Samples;
import io.cqlens.report.ownership.Destination;
import io.cqlens.report.ownership.Recipients;
import io.cqlens.sinks.delivery.MailSettings.Security;
import io.cqlens.sinks.fixture.Hook;
import io.cqlens.sinks.fixture.Mailboxes;
import io.cqlens.sinks.live.LiveSettings;
import io.cqlens.sinks.weekly.WeeklyReport;
import jakarta.mail.internet.MimeMessage;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class NotificationSenderTest {
    private static final Destination MAILBOX = new Destination.Mailbox("dba@example.org");
    private static final Duration PAUSE = Duration.ofMillis(1);

    @RegisterExtension
    final Mailboxes mail = new Mailboxes();

    @AutoClose
    final Hook hook = new Hook();

    private final Destination webhook = hook.recipients().destinations().get(0);
    private final Notification hostile =
            new WeeklyReport("team", Samples.hostileReport(), Recipients.NONE).notification(LiveSettings.DEFAULT);

    @Test
    void hostileNamesStayTextInMail() throws Exception {
        new NotificationSender(mail.settings(), PAUSE, Map.of()).send(MAILBOX, hostile);

        assertThat(mail.getReceivedMessages()).hasSize(1);
        MimeMessage message = mail.getReceivedMessages()[0];
        assertThat(message.getHeader("Bcc")).isNull();
        assertThat(message.getSubject()).contains("\\u000d\\u000aBcc: x@example.org");
        List<String> parts = Mailboxes.parts(message);
        assertThat(parts.get(0)).contains("consistency-all").doesNotContain("\u001b");
        assertThat(parts.get(1)).contains("&lt;img").doesNotContain("<img", "script>");
        assertThat(parts.get(2)).contains("<script id=\"data\"").doesNotContain("<img");
    }

    @Test
    void hostileNamesMentionNobodyInChat() throws DeliveryException {
        new NotificationSender(null, PAUSE, Map.of()).send(webhook, hostile);
        assertThat(hook.texts)
                .singleElement()
                .asString()
                .contains("&lt;!channel&gt;", "consistency-all")
                .doesNotContain("<", "](", "@example", "\r", "\u001b");
    }

    @Test
    void triesAgainWhenTheOtherSideIsBusy() throws DeliveryException {
        hook.failNext(503, 429);
        new NotificationSender(null, PAUSE, Map.of()).send(webhook, hostile);
        assertThat(hook.texts).hasSize(1);
    }

    @Test
    void reportsARefusalWithoutTheWebhooksSecret() {
        hook.failNext(404);
        assertThatThrownBy(() -> new NotificationSender(null, PAUSE, Map.of()).send(webhook, hostile))
                .hasMessage("HTTP status 404");
        assertThat(hook.texts).isEmpty();
        assertThat(webhook + webhook.id() + hook.recipients()).doesNotContain(Hook.SECRET_PATH);
    }

    @Test
    void neverFallsBackToPlainText() {
        assertThatThrownBy(() -> new NotificationSender(settings(Security.STARTTLS, "right"), PAUSE, Map.of())
                        .send(MAILBOX, hostile))
                .hasMessageContaining("STARTTLS");
        assertThat(mail.getReceivedMessages()).isEmpty();
    }

    @Test
    void logsInAndKeepsAWrongPasswordOutOfTheError() throws DeliveryException {
        mail.setUser("cqlens@example.org", "cqlens", "right");
        new NotificationSender(settings(Security.NONE, "right"), PAUSE, Map.of()).send(MAILBOX, hostile);
        assertThat(mail.getReceivedMessages()).hasSize(1);
        assertThatThrownBy(() -> new Mailer(settings(Security.NONE, "hunter2")).check())
                .isInstanceOf(UnreachableException.class)
                .hasMessageContaining("535")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void saysWhatIsMissingWithoutAMailServer() {
        assertThatThrownBy(() -> new NotificationSender(null, PAUSE, Map.of()).send(MAILBOX, hostile))
                .hasMessageContaining("mail.host");
    }

    private MailSettings settings(Security security, String password) {
        MailSettings plain = mail.settings();
        return new MailSettings(plain.host(), plain.port(), security, "cqlens", password, plain.from());
    }
}
