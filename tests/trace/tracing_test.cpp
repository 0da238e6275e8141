#include "tests/trace/fixtures.h"

#include <QDir>
#include <QFileInfo>
#include <QProcess>
#include <QRegularExpression>

#include <csignal>

using namespace h5loupe;

namespace
{

/// Reads three rows of /tiles, which lie in the same five chunks.
constexpr auto rowReaderInC = R"(
#include <hdf5.h>
int read_rows(const char *path)
{
    static float row[4000];
    hsize_t start[2] = {0, 0}, count[2] = {1, 4000};
    hid_t file = H5Fopen(path, H5F_ACC_RDONLY, H5P_DEFAULT), tiles = H5Dopen2(file, "tiles", H5P_DEFAULT);
    hid_t space = H5Dget_space(tiles), memory = H5Screate_simple(2, count, NULL);
    for (; start[0] < 3; ++start[0]) {
        H5Sselect_hyperslab(space, H5S_SELECT_SET, start, NULL, count, NULL);
        if (H5Dread(tiles, H5T_NATIVE_FLOAT, memory, space, H5P_DEFAULT, row) < 0)
            return 1;
    }
    return row[17] != 1;
}
int main(int argc, char **argv) { return argc < 2 || read_rows(argv[1]); }
)";

QStringList hdf5Flags()
{
    return QString(H5LOUPE_HDF5_FLAGS).split('|');
}

QString buildRowReader(const QString& name, const QStringList& flags)
{
    const QString program = test::scratchPath(name);
    test::writeFile(program + ".c", rowReaderInC);
    const auto built = test::runProgram(H5LOUPE_C_COMPILER, QStringList{program + ".c", "-o", program} + flags);
    if (built.status != 0)
        qFatal("%s", built.err.constData());
    return program;
}

/// A copy of libhdf5 under another name, as a wheel carries one. What it finds beside itself is renamed with it.
QString renamedLibrary()
{
    const QString original = hdf5Flags().filter(QRegularExpression(R"(libhdf5\w*\.so)")).value(0);
    const QString ownName =
        QRegularExpression(R"(libhdf5\w*\.so\.\d+)").match(QString::fromLatin1(test::readFile(original))).captured();
    QMap<QString, QString> pathsByName{{ownName, original}};
    const QString needed = test::runProgram("ldd", {original}).out;
    for (const QRegularExpressionMatch& line : QRegularExpression(R"((\S+) => (.*/\./\S+))").globalMatch(needed))
        pathsByName[line.captured(1)] = line.captured(2);

    const auto otherName = [](const QString& name) { return name.left(3) + name.mid(3, 3).toUpper() + name.mid(6); };
    const QStringList names = pathsByName.keys();
    for (const QString& name : names) {
        QByteArray bytes = test::readFile(pathsByName[name]);
        for (const QString& each : names)
            bytes.replace(each.toLatin1(), otherName(each).toLatin1());
        test::writeFile(test::scratchPath(otherName(name)), bytes);
    }
    return test::scratchPath(otherName(ownName));
}

} // namespace

class TracingTest : public QObject
{
    Q_OBJECT

    const QString m_file = test::mapsFile();

    static QStringList tracing(const QStringList& command, const QStringList& options = {})
    {
        return QStringList{"trace", "-o", test::tracePath()} + options + QStringList{"--"} + command;
    }

    /// 15 reads with a cache of one chunk, and 5 with one of all five.
    void compareCaches(const std::function<QStringList(const QStringList&)>& wordsWith)
    {
        for (const auto& [size, reads] : {std::pair("700K", 15), std::pair("4M", 5)}) {
            const auto run =
                test::runCli(wordsWith(test::configOption(QByteArray(R"({"rdcc_nbytes": ")") + size + "\"}")));
            QCOMPARE(run.err, "");
            QCOMPARE(run.status, 0);
            QCOMPARE(test::lastChunkReads("/tiles"), reads);
        }
    }

private slots:
    void streamsWordsAndStatusStayTheProgramsOwn()
    {
        QProcess cli;
        cli.start(test::cliPath(),
                  tracing({"sh", "-c", R"(cat "$0" > /dev/null; cat; printf '%s|' "$@"; echo no >&2; exit 7)", m_file,
                           "[a,b]", "--json", "", "--", "-o"}));
        cli.write("typed|");
        cli.closeWriteChannel();
        QVERIFY(cli.waitForFinished());
        QCOMPARE(cli.readAllStandardOutput(), "typed|[a,b]|--json||--|-o|");
        QCOMPARE(cli.readAllStandardError(), "no\n");
        QCOMPARE(cli.exitCode(), 7);
    }

    void aSignalGoesOnToTheProgram()
    {
        QProcess cli;
        cli.start(test::cliPath(),
                  tracing({"sh", "-c", "trap 'exit 9' TERM; echo ready; while :; do sleep 0.01; done"}));
        QVERIFY(cli.waitForReadyRead());
        cli.terminate();
        QVERIFY(cli.waitForFinished());
        QCOMPARE(cli.exitCode(), 9);
    }

    void threadsForksExecAndAKillLoseNothing()
    {
        const auto run = test::runCli(test::traceWords(R"(
import subprocess, threading
fd = os.open(path, os.O_RDONLY)
os.pread(fd, 8, 0)
def work():
    for i in range(20_000):
        os.pread(fd, 10, i % 1000)
if (child := os.fork()) == 0:
    work()
    os._exit(0)
threads = [threading.Thread(target=work) for _ in range(3)]
[thread.start() for thread in threads]
subprocess.run([sys.executable, "-c", f"import os; os.pread(os.open({path!r}, os.O_RDONLY), 100, 0);"], env={})
[thread.join() for thread in threads]
os.waitpid(child, 0)
work()
os.kill(os.getpid(), 9)
)",
                                                       m_file));
        QCOMPARE(run.status, 128 + SIGKILL);
        const QJsonObject reads = test::lastFileReads();
        QCOMPARE(reads["reads"].toInteger(), 1 + 5 * 20'000 + 1);
        QCOMPARE(reads["bytes"].toInteger(), 8 + 5 * 200'000 + 100);
        QCOMPARE(reads["distinct_bytes"].toInteger(), 1009);
        QCOMPARE(reads["processes"].toInteger(), 3);
        QCOMPARE(test::lastReads()["signal"].toInteger(), SIGKILL);
    }

    void aProcessThatOutlivesTheCommandIsStillTraced()
    {
        const QString go = test::scratchPath("go");
        test::runCli(test::traceWords(QString(R"(
import time
d = h5py.File(path)["tas"]
if os.fork() == 0:
    os.close(1), os.close(2)
    while not os.path.exists("%1"):
        time.sleep(0.01)
    d[:, 0, 0]
)")
                                          .arg(go),
                                      m_file));
        test::writeFile(go, "");
        QTRY_COMPARE_WITH_TIMEOUT(test::lastChunkReads("/tas"), 160, 30'000);
    }

    void aFullDiskCostsEventsAndNotTheProgram()
    {
        const auto run = test::runCli(test::traceWords(R"(
import resource
resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 20, 1 << 20))
fd = os.open(path, os.O_RDONLY)
print(sum(len(os.pread(fd, 8, 0)) for _ in range(40_000)))
)",
                                                       m_file));
        QCOMPARE(run.out, "320000\n");
        QVERIFY2(run.err.contains("could not be noted: the trace could not grow (File too large)"), run.err);
    }

    void aProgramInC()
    {
        const QString program = buildRowReader("reader", hdf5Flags());
        compareCaches([&](const QStringList& options) { return tracing({program, m_file}, options); });
    }

    void aRenamedLibraryLoadedPrivatelyBesideAnother()
    {
        const QString library = renamedLibrary();
        const QString module = buildRowReader(
            "reader.so", hdf5Flags().filter("-I") +
                             QStringList{"-shared", "-fPIC", library, "-Wl,-rpath," + QFileInfo(library).path()});
        const QString script = QString("import ctypes\nh5py.File(path)['flat'][()]\n"
                                       "sys.exit(ctypes.CDLL('%1').read_rows(path.encode()))")
                                   .arg(module);
        compareCaches([&](const QStringList& options) { return test::traceWords(script, m_file, options); });

        const auto run = test::runCli(test::traceWords(
            QString("import ctypes\nctypes.CDLL('%1').H5Fopen(path.encode(), 0, ctypes.c_int64(0))").arg(library),
            m_file, test::configOption(R"({"rdcc_nbytes": "4M"})")));
        QVERIFY2(run.err.contains("could not be injected") && run.err.contains("cache export"), run.err);
        QCOMPARE(test::lastReads()["injected"], false);
    }

    void theProgramGetsEverySettingButTheTraceFile()
    {
        const QString victim = test::scratchPath("victim.txt");
        test::writeFile(victim, "kept");
        const QString profile = R"({"max_size": "64M", "rdcc_nbytes": "3M", "rdcc_nslots": 1009, "rdcc_w0": 0.5,
                                    "page_buf_size": "1M", "open_trace_file": true, "trace_file_name": "%1"})";
        const auto run = test::runCli(test::traceWords(
            R"(
f = h5py.File(path, rdcc_nbytes=1000)
print(f.id.get_mdc_config().max_size, f["tas"].id.get_access_plist().get_chunk_cache(), f["flat"][5])
try:
    h5py.File(path + ".missing")
except FileNotFoundError:
    print("its own error")
)",
            m_file, test::configOption(profile.arg(victim).toUtf8())));
        QCOMPARE(run.out, "67108864 (1009, 3145728, 0.5) 5\nits own error\n");
        QCOMPARE(test::readFile(victim), "kept");
    }

    void aPageBufferSparesReads()
    {
        const QString paged = test::scratchPath("paged.h5");
        test::runPython("f = h5py.File(path, 'w', fs_strategy='page', fs_page_size=65536)\n"
                        "for i in range(200): f[str(i)] = np.arange(10)",
                        paged);
        const QString script = "[d[()] for d in h5py.File(path).values()]";
        test::runCli(test::traceWords(script, paged));
        QVERIFY(test::lastFileReads()["reads"].toInteger() > 200);
        test::runCli(test::traceWords(script, paged, test::configOption(R"({"page_buf_size": "1M"})")));
        QVERIFY(test::lastFileReads()["reads"].toInteger() < 10);
    }

    void saysWhyNothingWasSeen()
    {
        QVERIFY(test::runCli(tracing({"true"})).err.contains("No read of an HDF5 file was seen in 1 program"));
        const QString program = test::scratchPath("static");
        test::writeFile(program + ".c", "int main(void) { return 0; }");
        if (test::runProgram(H5LOUPE_C_COMPILER, {"-static", program + ".c", "-o", program}).status != 0)
            QSKIP("There is no static libc.");
        QVERIFY(test::runCli(tracing({program})).err.contains("did not load h5loupe's library"));
    }

    void aRefusalRunsNothingAndKeepsTheOldTrace()
    {
        test::runCli(tracing({"true"}));
        const QByteArray trace = test::readFile(test::tracePath());
        const QByteArray file = test::readFile(m_file);
        const std::vector<std::pair<QStringList, QByteArray>> refusals{
            {tracing({"no-such-program"}), "Cannot run no-such-program"},
            {tracing({}), "Name the program"},
            {tracing({"echo", "ran"}, test::configOption(R"({"rdcc_w0": 2})")), "rdcc_w0 is 2; it must be 0 to 1"},
            {{"trace", "-o", m_file, "--force", "--", "echo", "ran"}, "never overwrites"}};
        for (const auto& [words, cause] : refusals) {
            const auto run = test::runCli(words);
            QVERIFY2(run.status == 2 && run.out.isEmpty() && run.err.contains(cause), run.err);
        }
        QCOMPARE(test::readFile(test::tracePath()), trace);
        QCOMPARE(test::readFile(m_file), file);
    }
};

H5LOUPE_TEST(TracingTest)
#include "tracing_test.moc"
