#include "model/monitor/recording_csv.h"
#include "model/monitor/recording_file.h"
#include "tests/support/test.h"

using namespace h5loupe;
using format::StructureKind;
using monitor::Seconds;

namespace
{

/// Each second adds a retried leaf and 7 rows; each hundredth, a failed header.
monitor::Recording recordSeconds(std::uint64_t seconds, const std::string& dataset = "/frames")
{
    auto recording = monitor::Recording::begin(monitor::Source::Watch, "/data/run.h5", {});
    for (std::uint64_t second = 0; second < seconds; ++second) {
        const Seconds start(second);
        monitor::Sample sample{.start = start, .end = start + Seconds(1), .isFirst = second == 0, .polls = 100};
        sample.reported.bins = 2;
        sample.reported.counts[1][0] = 2;
        sample.events.push_back({start, StructureKind::BTree2Leaf, {4096}, dataset, 12, Seconds(0.007)});
        if (second == 0)
            sample.events.push_back({start, StructureKind::Superblock, {0}, "", 2, Seconds(0.00005)});
        if (second % 100 == 1)
            sample.events.push_back({start, StructureKind::ObjectHeader, {48}, "/", 27, Seconds(0.14), true});
        sample.datasets.push_back({dataset, {{7 * second, 3}}, 7 * second});
        sample.file = {1, 1000 + second, 1000, "none"};
        if (second % 2 == 1)
            sample.status = {monitor::State::Unreadable, "Torn."};
        recording.add(sample);
    }
    return recording;
}

QString errorOf(const std::string& content)
{
    const auto recording = monitor::parseRecording(content);
    return recording ? "no error" : QString::fromStdString(recording.error().message);
}

std::string replaced(const std::string& text, const char* before, const char* after)
{
    return QByteArray::fromStdString(text).replace(before, after).toStdString();
}

std::string nulls(int count)
{
    return QByteArray(",null").repeated(count).toStdString();
}

} // namespace

class RecordingTest : public QObject
{
    Q_OBJECT

private slots:
    void aLongRunStaysBoundedAndExact()
    {
        constexpr std::uint64_t seconds = 12'000;
        const monitor::Recording recording = recordSeconds(seconds);
        QCOMPARE(recording.observed.counts[4][1], seconds);
        QCOMPARE(recording.reported.counts[1][0], 2 * seconds);
        QCOMPARE(recording.failedReads(), seconds / 100);
        QCOMPARE(recording.retriedStalls[4], seconds);

        QCOMPARE(recording.timeline.size(), monitor::mostPeriods);
        QCOMPARE(recording.notes.size(), monitor::mostNotes);
        QCOMPARE(recording.events.list({.kind = StructureKind::BTree2Leaf}).size(), monitor::mostEventsOfAClass);
        QCOMPARE(recording.events.list({.kind = StructureKind::Superblock}).size(), 1U);

        const monitor::Period whole = recentPart(recording.timeline, Seconds::max());
        QCOMPARE(whole.retried, seconds + 1);
        QCOMPARE(whole.rows(), 7 * (seconds - 1));
        QCOMPARE(recording.timeline.back().watched.count(), 1.0);
        for (const monitor::Period& period : recording.timeline)
            QVERIFY(period.watched.count() < seconds / 30.0);
    }

    void rowsThatCameDuringAPauseAreNoRate()
    {
        monitor::Recording recording = recordSeconds(3);
        recording.add(
            {.start = Seconds(60), .end = Seconds(61), .isFirst = true, .datasets = {{"/frames", {{900, 3}}, 900}}});
        QCOMPARE(recording.timeline.back().rows(), 0U);
        QCOMPARE(describeGrowth(recording), "Growing");
        recording.add({.start = Seconds(61), .end = Seconds(101.5)});
        QCOMPARE(describeGrowth(recording), "No growth for 40 s");
    }

    void aSavedRecordingReadsBack()
    {
        const monitor::Recording original = recordSeconds(700, "/not utf-8 \xff\n");
        const auto copy = monitor::parseRecording(toFileContent(original));
        QVERIFY(copy);
        QCOMPARE(toFileContent(*copy), toFileContent(original));
        QVERIFY(copy->timeline == original.timeline && copy->datasets == original.datasets);
        QVERIFY(copy->observed == original.observed && copy->failed == original.failed);
        QVERIFY(copy->events.list().back().event == original.events.list().back().event);
    }

    /// Written out, as files of this version must open in every later release.
    void versionOneIsRead()
    {
        const auto recording = monitor::parseRecording(R"({"format":"h5loupe-recording","version":1,"source":"watch",
            "path":"/a.h5","started_at":1700000000,"settings":{"datasets":[],"interval_ms":10,"attempts":27},
            "seconds":1,"polls":90,"nbins":2,"library":[null,[0,3])" +
                                                       nulls(19) + R"(],"observed":{"EAHD":[0,3]},
            "failed_reads":1,"failed":{"superblock":1},
            "stalls":{"retried":[0,0,0,0,3,0,0,0,0,0],"failed":[0,0,0,0,0,0,0,1,0,0]},
            "datasets":[{"path":"/x","shape":[5],"rows":5,"problem":null,"watched":true}],
            "file":{"identity":7,"bytes":2048,"stored_end":2048,"flags":"none"},"last_write":0.5,"last_growth":null,
            "status":{"state":"watching","text":""},"notes":[{"time":0.2,"state":"refused","text":"Held."}],
            "timeline":[{"start":0,"end":1,"watched":1,"polls":90,"retried":3,"failed":1,"file_bytes":2048,
                         "stored_end":2048,"rows_added":[[0,4]]}],
            "events":[{"time":0.1,"kind":"EAHD","address":447,"owner":"/x","attempts":24,"duration":0.009,
                       "failed":false}]})");
        QVERIFY2(recording, recording ? "" : recording.error().message.c_str());
        QCOMPARE(recording->observed.counts[12][1], 3U);
        QCOMPARE(recording->failed.at(StructureKind::Superblock), 1U);
        QCOMPARE(recording->timeline.at(0).rows(0), 4U);
        QCOMPARE(recording->events.list({.reportedSlot = 1}).at(0).event.address.value, 447U);
    }

    void countersOpenInEveryForm()
    {
        const std::vector<std::string> forms{
            R"({"nbins": 2, "retries": [[25, 2], [67, 4])" + nulls(19) + "]}",
            R"({"nbins": 2, "retries0": [25, 2], "retries1": [67, 4], "retries2": null, "retries20": []})",
            "\xef\xbb\xbf{\r\n\"NBins\": 2.0,\r\n\"Retries1\": [67, 4], \"RETRIES0\": [25.0, 2], \"host\": \"a\"}\r\n"};
        monitor::Histogram expected{.bins = 2};
        expected.counts[0] = {25, 2};
        expected.counts[1] = {67, 4};
        for (const std::string& form : forms) {
            const auto counters = monitor::parseRecording(form);
            QVERIFY2(counters && counters->reported == expected, form.c_str());
            QCOMPARE(counters->source, monitor::Source::Counters);
        }
    }

    void badFilesAreRefusedByCause()
    {
        const std::string good = toFileContent(recordSeconds(3));
        const std::vector<std::pair<std::string, QString>> cases{
            {"", "not valid JSON"},
            {"[1]", "must be an object"},
            {"{}", "nbins"},
            {R"({"nbins": 11})", "nbins is 11, but must be a whole number from 0 to 10"},
            {R"({"nbins": 2, "retries": [[1, 2]]})", "retries is a list of 1, but must be a list of 21"},
            {R"({"nbins": 2, "retries3": [1]})", "retries3 is a list of 1"},
            {R"({"nbins": 1, "retries3": [-1]})", "retries3[0] is -1"},
            {R"({"nbins": 1, "retries3": [1.5]})", "retries3[0] is 1.5"},
            {R"({"nbins": 1, "retries21": [1]})", "retries21"},
            {R"({"nbins": 1, "NBINS": 2})", "twice"},
            {good.substr(0, good.size() / 2), "not valid JSON"},
            {replaced(good, "\"version\":1", "\"version\":2"), "version 2"},
            {replaced(good, "\"kind\":\"BTLF\"", "\"kind\":\"XXXX\""), "events[0].kind"},
            {replaced(good, "[[0,7]]", "[[5,7]]"), "rows_added"}};
        for (const auto& [content, cause] : cases)
            QVERIFY2(errorOf(content).contains(cause), qPrintable(cause + ": " + errorOf(content)));
    }

    void csvKeepsNamesAsText()
    {
        const monitor::Recording recording = recordSeconds(2, "=a,\"b\"");
        const auto csv = [&](monitor::CsvTable table) { return QString::fromStdString(toCsv(recording, table)); };
        QCOMPARE(csv(monitor::CsvTable::Events).split("\r\n")[1],
                 "0.000000,BTLF,4096,\"'=a,\"\"b\"\"\",12,0.007000,false");
        QCOMPARE(csv(monitor::CsvTable::OverTime).split("\r\n")[2], "1.000000,2.000000,1.000000,100,1,1,1001,1000,7");
        QVERIFY(csv(monitor::CsvTable::Counts).contains("\r\nreported,1,,headers and index blocks,1,9,4\r\n"));
        QVERIFY(csv(monitor::CsvTable::Counts).contains("\r\nobserved,,BTLF,v2 B-tree leaf,10,99,2\r\n"));
    }
};

H5LOUPE_TEST(RecordingTest)
#include "recording_test.moc"
