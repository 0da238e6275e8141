#include "tests/output/fixtures.h"

using namespace h5loupe;
using namespace h5loupe::test;

class ShellHabitsTest : public QObject
{
    Q_OBJECT

    const QString m_input = growingFile("habits.h5");

private slots:
    void smallInputsComeThroughPipes_data()
    {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QByteArray>("expected");
        const auto row = [](const char* line, const char* expected) {
            QTest::newRow(line) << line << QByteArray(expected);
        };
        row(R"("$0" cache defaults | "$0" cache validate -)", "standard input is valid");
        row(R"(echo '{"epoch_length": 777}' | "$0" cache export /dev/stdin --lang c)", "epoch_length = 777");
        row(R"(echo '{"epoch_length": 777}' | "$0" cache run "$1" --workload walk --config - --json)",
            R"("epoch_length":777)");
        row(R"("$0" recording <(echo '{"nbins": 1, "retries0": [41]}' | gzip | zcat))", "41 retried loads");
        row(R"(mkfifo "$1.fifo"; echo '{"nbins": 1, "retries0": [42]}' > "$1.fifo" & "$0" recording "$1.fifo")",
            "42 retried loads");
    }

    void smallInputsComeThroughPipes()
    {
        QFETCH(QString, line);
        QFETCH(QByteArray, expected);
        const Output output = runShell(line, {m_input});
        QVERIFY2(output.out.contains(expected), output.out + output.err);
        QCOMPARE(output.status, 0);
    }

    void aPrintedNameCanBeTyped()
    {
        const QString path = scratchPath("names.h5");
        const QList<QByteArray> addresses = runPython(R"(
with h5py.File(path, "w", libver="latest") as f:
    latin = h5py.h5g.create(f.id, b"caf\xe9")
    rows = h5py.Group(latin).create_dataset("a\\x41", (3,), maxshape=(None,))
    other = h5py.Group(latin).create_group("aA")
    print(*(h5py.h5o.get_info(each).addr for each in (latin, rows.id, other.id)))
)",
                                                      path)
                                                .out.trimmed()
                                                .split(' ');
        QVERIFY(runCli({"objects", path}).out.contains("/caf\\xe9/a\\x41\n"));
        const auto shows = [&](const QString& typed, const QByteArray& address) {
            return runCli({"show", path, typed, "--json"}).out.contains("\"owner_address\":" + address + ',');
        };
        QVERIFY(shows("/caf\\xE9", addresses.at(0)));
        QVERIFY(shows("/caf\\xe9/a\\x41", addresses.at(1)));
        QVERIFY(shows("/caf\\xe9/\\x61A", addresses.at(2)));
        for (const char* wrong : {"/caf\\xe", "/caf\\xg9", "/caf\\x-9", "/caf\\"})
            VERIFY_REFUSAL(runCli({"show", path, wrong}), "Cannot find");

        const QString dataset = "/caf\\xe9/a\\x41";
        QVERIFY(
            runCli({"watch", path, "--seconds", "1", "--dataset", dataset, "--json"}).out.contains("\"shape\":[3]"));
        QCOMPARE(runCli({"cache", "run", path, "--workload", "walk", "--path", dataset}).status, 0);
    }

    void aMistakeIsNamed_data()
    {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QByteArray>("cause");
        const auto row = [](const char* line, const char* cause) { QTest::newRow(line) << line << QByteArray(cause); };
        row(R"("$0" chek "$1")", R"(There is no command "chek". Did you mean "check"?)");
        row(R"("$0" cache tnue "$1")", R"(There is no command "cache tnue". Did you mean "cache tune"?)");
        row(R"("$0" tune "$1")", R"(Did you mean "cache tune"?)");
        row(R"("$0" "$1")", "Did you mean \"check /");
        row(R"("$0" cache xylophone)", "The commands are: defaults, validate, export, run, tune.");
        row(R"("$0" watch "$1" --second=5)", "Did you mean --seconds for --second?");
        row(R"(echo {} | gzip > "$1.gz"; "$0" recording "$1.gz")", "compressed with gzip");
        row(R"(echo {} | gzip | "$0" cache validate -)", "compressed with gzip");
        row(R"("$0" recording - < "$1")", "standard input: it is an HDF5 file");
        row(R"("$0" watch "$1" --record -)", "cannot go to standard output");
        row(R"("$0" check - < "$1")", "name the file instead");
        row(R"("$0" cache validate /dev/zero)", "more than the limit of 1 MiB");
    }

    void aMistakeIsNamed()
    {
        QFETCH(QString, line);
        QFETCH(QByteArray, cause);
        VERIFY_REFUSAL(runShell(line, {m_input}), cause);
    }
};

H5LOUPE_TEST(ShellHabitsTest)
#include "shell_habits_test.moc"
