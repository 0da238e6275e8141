#include "model/chunking/plan.h"
#include "model/chunking/projection.h"
#include "model/chunking/repack_remedy.h"
#include "tests/trace/fixtures.h"

#include <numeric>

using namespace h5loupe;

class PlanTest : public QObject
{
    Q_OBJECT

    const chunking::Tiling m_maps{{7300, 180, 360}, {1, 180, 360}, 4, true};

    chunking::Plan planFor(std::initializer_list<const char*> texts) const
    {
        std::vector<chunking::WeightedRead> reads;
        for (const char* text : texts)
            reads.push_back(chunking::parseRead(text, m_maps.shape).value());
        return makePlan(m_maps, reads);
    }

private slots:
    /// With no cache, libhdf5 loads exactly the chunks that a selection touches.
    void touchesTheChunksThatTheLibraryReads()
    {
        const QStringList selections{"199:201, 799:801", "::250, 5", "3:700:90, 100::1601", "-1, ::799"};
        const QString path = test::mapsFile();
        QStringList words{"chunks", path, "/tiles"};
        for (const QString& selection : selections)
            words << "--read" << selection;
        const QJsonArray costs = test::cliJson(words)["selections"].toArray();
        for (qsizetype place = 0; place < selections.size(); ++place) {
            const auto run = test::runCli(test::traceWords(
                QString("print(h5py.File(path, rdcc_nbytes=0)['tiles'][%1].nbytes)").arg(selections[place]), path));
            const qint64 chunks = test::lastChunkReads("/tiles");
            QCOMPARE(costs[place]["bytes_wanted"].toInteger(), run.out.trimmed().toLongLong());
            QCOMPARE(costs[place]["chunks_touched"].toInteger(), chunks);
            QCOMPARE(costs[place]["bytes_unpacked"].toInteger(), chunks * 200 * 800 * 4);
        }
    }

    void aSelectionReadsBackAndIsDrawnWhole()
    {
        const chunking::Tiling tiling = m_maps.cutInto({7, 11, 2});
        for (const char* text : {":, 10, 20", "5:6000:13, 170:, ::7", "7299, :90, 3:5"}) {
            const values::Selection selection = values::parseSelection(text, tiling.shape).value();
            QCOMPARE(chunking::costOf(
                         tiling,
                         values::parseSelection(chunking::selectionText(selection, tiling.shape), tiling.shape).value())
                         .bytesWanted,
                     4 * selection.elements());
            const picture::Cells cells = projectSelection(tiling, chunking::planeFor({&tiling, 1}), selection);
            QCOMPARE(std::accumulate(cells.numbers.begin(), cells.numbers.end(), 0.0),
                     static_cast<double>(costOf(tiling, selection).chunksTouched));
        }
    }

    void weightsMoveTheSuggestion()
    {
        QVERIFY(planFor({"frame"}).keepsChunks());
        const chunking::Plan series = planFor({"Time Series"});
        QVERIFY(series.reads[0].then.chunksTouched <= 2);
        QCOMPARE(series.reads[1].bystander, "frame");
        QVERIFY(describe(series).find("The price: [3650, :, :]") != std::string::npos);

        const chunking::Plan even = planFor({"frame", "series"});
        const chunking::Plan mostlyFrames = planFor({"frame @ 1,000", "series"});
        QVERIFY(even.reads[1].then.bytesUnpacked * 50 < even.reads[1].now.bytesUnpacked);
        QVERIFY(even.reads[0].then.bytesUnpacked < series.reads[1].then.bytesUnpacked);
        QVERIFY(mostlyFrames.reads[0].then.bytesUnpacked < even.reads[0].then.bytesUnpacked);
        for (const chunking::Plan& plan : {series, even, mostlyFrames})
            QVERIFY(plan.proposed.chunkBytes() >= 32 << 10 && plan.proposed.chunkBytes() <= 1 << 20);
    }

    void aChunkMayStayLongerThanAGrowingAxis()
    {
        const chunking::Tiling growing{{3}, {1000}};
        QCOMPARE(chunking::parseChunk("1000", growing).value(), chunking::Shape{1000});
        QCOMPARE(chunking::parseChunk("1001", growing).error().message,
                 "The chunk's size on axis 0 must be from 1 to 1000.");
    }

    void badInputNamesItsCause()
    {
        const std::vector<std::pair<QStringList, QByteArray>> refusals{
            {{"/flat"}, "stored in one piece"},
            {{"/"}, "Cannot plan the chunks of /"},
            {{"/tas", "--read", "frame @ 0"}, "is not a whole number from 1"},
            {{"/tas", "--read", "160"}, "160"},
            {{"/tas", "--shape", "10x10"}, "2 sizes, and the dataset 3 axes"},
            {{"/tas", "--shape", "161x10x10"}, "from 1 to 160"}};
        for (const auto& [words, cause] : refusals) {
            const auto run = test::runCli(QStringList{"chunks", test::mapsFile()} + words);
            QVERIFY2(run.status == 2 && run.err.contains(cause), run.err);
        }
    }
};

H5LOUPE_TEST(PlanTest)
#include "plan_test.moc"
