#include "model/session/worker_client.h"
#include "tests/support/fake_worker.h"

using namespace h5loupe;

class WorkerClientTest : public QObject
{
    Q_OBJECT

    template <typename Request>
    static Result<typename Request::Reply> replyTo(session::WorkerClient& client, const Request& request)
    {
        std::optional<Result<typename Request::Reply>> reply;
        client.call(request, {"testing", [&](const auto& arrived) { reply.emplace(arrived); }});
        if (!QTest::qWaitFor([&] { return reply.has_value(); }, 60'000))
            qFatal("The call was never answered");
        return *reply;
    }

private slots:
    void aWellFormedReplyArrivesAsAStruct()
    {
        const test::FakeWorker worker(R"({"protocol": 2}
{"id": 1, "progress": {"nothing": {}}}
{"id": 1, "result": {"library_version": "1.14.6"}})");
        session::WorkerClient client;
        const auto version = replyTo(client, protocol::VersionRequest());
        QVERIFY(version);
        QCOMPARE(version->number, "1.14.6");
    }

    void aMalformedMessageFailsTheCall_data()
    {
        QTest::addColumn<QByteArray>("line");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* line, const char* cause) { QTest::newRow(cause) << QByteArray(line) << cause; };
        row("Segmentation fault", "not valid JSON");
        row("[]", "must be an object");
        row(R"({"protocol": 1, "hdf5": "1.10.8"})", "another version");
        row(R"({"id": 1})", "result is missing");
        row(R"({"id": 1, "error": 5})", "error is 5");
        row(R"({"id": 2, "error": "late"})", "request 2");
        row(R"({"id": 1, "result": {"weather": {}}})", "names a known message");
        row(R"({"id": 1, "result": {"nothing": {}}})", "nothing is no answer");
        row(R"({"id": 1, "progress": {"cache_samples": []}})", "cache_samples is no answer");
        row(R"({"id": 1, "result": {"library_version": -1}})", "result.library_version is -1");
    }

    void aMalformedMessageFailsTheCall()
    {
        QFETCH(QByteArray, line);
        QFETCH(QString, cause);
        session::WorkerClient client;
        {
            const test::FakeWorker worker(line);
            const auto reply = replyTo(client, protocol::VersionRequest());
            QVERIFY(!reply);
            const QString message = QString::fromStdString(reply.error().message);
            QVERIFY2(message.startsWith("The worker stopped while testing") && message.contains(cause),
                     qPrintable(message));
        }
        QVERIFY(replyTo(client, protocol::VersionRequest()));
    }

    void theWorkerAnswersARequestThatItCannotRead()
    {
        const QString script = R"(printf '%s\n' '{"id": 3, "request": {"sample": {"file": 5}}}' | "$0" worker)";
        const QByteArray reply =
            test::runProgram("sh", {"-c", script, test::cliPath()}).out.trimmed().split('\n').last();
        QVERIFY2(reply.startsWith(R"({"id":3,"error":)") && reply.contains("request.sample.file is 5"), reply);
    }
};

H5LOUPE_TEST(WorkerClientTest)
#include "worker_client_test.moc"
