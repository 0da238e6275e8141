#include "gui/picture/picture_view.h"
#include "gui/picture/plane_view.h"
#include "tests/gui/fixtures.h"

#include <QComboBox>
#include <QSlider>

using namespace h5loupe;
using namespace h5loupe::test;

class PictureTest : public QObject
{
    Q_OBJECT

    QString m_path = scratchPath("pictures.h5");

    static gui::PlaneView& pictureIn(const WindowDriver& driver) { return driver.find<gui::PlaneView>("Picture"); }
    static gui::PlaneView& mapIn(const WindowDriver& driver) { return driver.find<gui::PlaneView>("Chunk map"); }
    static session::PictureReader& readerIn(const WindowDriver& driver)
    {
        return driver.find<gui::PictureView>().reader();
    }

    static void pick(const WindowDriver& driver, const QString& choice, const QString& entry)
    {
        auto& box = driver.find<QComboBox>(choice);
        box.setCurrentText(entry);
        emit box.activated(box.currentIndex());
        settle();
    }

    static QRgb colorAt(gui::PlaneView& view, picture::Spot spot)
    {
        return view.grab().toImage().pixel(view.centerOf(spot).toPoint());
    }

    QString stored(const QString& name, const QString& element) const
    {
        return element + " = " + askLibrary(m_path, "f['" + name + "']" + element);
    }

private slots:
    void initTestCase()
    {
        runPython(R"(
random = np.random.default_rng(3)
with h5py.File(path, "w") as f:
    f.create_dataset("movie", data=random.integers(0, 5000, (3, 5, 20, 30)).astype(">i2"), chunks=(1, 1, 10, 10), compression="gzip")
    odd = f.create_dataset("odd", (20, 30), "f8", chunks=(10, 10), compression="gzip")
    odd[:, :20] = 10.0 ** (np.arange(20) % 5)
    odd[0, :3] = np.nan, np.inf, -np.inf
    odd.id.write_direct_chunk((10, 10), b"not a deflate stream")
    spiky = np.zeros(1_000_000, "f4")
    spiky[700_001] = 50
    f["spiky"] = spiky
    vast = f.create_dataset("vast", (10**9, 10**9), "u1", chunks=(100, 100), compression="gzip")
    vast[123_456_700, 500] = 42
    vast.id.write_direct_chunk((987_654_300, 555_555_500), b"not a deflate stream")
    f["events"] = np.array([(i, b"x", i / 4) for i in range(200)], [("id", "i2"), ("tag", "S1"), ("energy", "f4")])
    f.create_dataset("plain", data=np.ones((20, 20)), chunks=(10, 10))
    f["extremes"] = np.tile([-1.7e308, 5e-324, 1.7e308], 50)
)",
                  m_path);
    }

    void showsTheValueUnderThePointer()
    {
        WindowDriver driver;
        driver.open(m_path);
        driver.goTo("/movie");
        gui::PlaneView& view = pictureIn(driver);
        QCOMPARE(QString::number(view.scale().high()), askLibrary(m_path, "f['movie'][0, 0].max()"));
        const QPointF point = view.centerOf({7, 22});
        QMouseEvent move(QEvent::MouseMove, point, view.mapToGlobal(point), Qt::NoButton, Qt::NoButton, {});
        QCoreApplication::sendEvent(&view, &move);
        QVERIFY(driver.visibleText().contains(stored("movie", "[0, 0, 7, 22]")));
    }

    void cutsAlongAnyAxes()
    {
        WindowDriver driver;
        driver.open(m_path);
        driver.goTo("/movie");
        for (const int frame : {1, 0, 2})
            driver.find<QSlider>("Frame").setValue(frame);
        pick(driver, "Axis of the frames", "axis 1");
        driver.enter("Index of the frame", "4");
        QCOMPARE(pictureIn(driver).textAt({19, 3}), stored("movie", "[2, 4, 19, 3]"));
        driver.enter("Index of the frame", "5");
        QVERIFY(driver.visibleText().contains("not an index from 0 to 4"));

        pick(driver, "Axis that runs down", "axis 3");
        QCOMPARE(pictureIn(driver).textAt({29, 11}), stored("movie", "[2, 4, 11, 29]"));
        const picture::Cells& cells = readerIn(driver).frame()->cells;
        QCOMPARE(QString::number(cells.numbers[*cells.cellAt({29, 11})]),
                 askLibrary(m_path, "f['movie'][2, 4, 11, 29]"));
        pick(driver, "Axis that runs down", "none (a line)");
        pick(driver, "Axis that runs across", "axis 1");
        QCOMPARE(pictureIn(driver).textAt({0, 3}), stored("movie", "[2, 3, 0, 0]"));
    }

    void worksByKeyboard()
    {
        WindowDriver driver;
        driver.open(m_path);
        driver.goTo("/movie");
        for (const Qt::Key key : {Qt::Key_Right, Qt::Key_Right, Qt::Key_Down, Qt::Key_Down, Qt::Key_PageDown})
            QTest::keyClick(&pictureIn(driver), key);
        settle();
        QCOMPARE(pictureIn(driver).accessibleDescription(), stored("movie", "[1, 0, 2, 1]"));
        QTest::keyClick(&pictureIn(driver), Qt::Key_Return);
        settle();
        QCOMPARE(driver.find("Values").model()->index(0, 1).data(), askLibrary(m_path, "f['movie'][1, 0, 2, 1]"));
    }

    void marksWhatIsNoNumber()
    {
        WindowDriver driver;
        driver.open(m_path);
        driver.goTo("/odd");
        const QStringList labels = driver.visibleText().split('\n');
        for (const char* entry :
             {"1 NaN", "1 +inf", "1 -inf", "200 absent", "100 bad", "3 checksum ok", "2 absent", "1 bad"})
            QVERIFY2(labels.contains(entry), entry);
        gui::PlaneView& view = pictureIn(driver);
        QCOMPARE(view.textAt({15, 15}), "[15, 15]   " + mapIn(driver).textAt({15, 15}));
        QVERIFY(mapIn(driver).textAt({15, 15}).startsWith("The chunk at [10, 10] is bad: "));
        QCOMPARE(view.scale().low(), 1);
        QCOMPARE(view.scale().high(), 10'000);

        const gui::Inks inks(gui::Ramp::Values, view.palette());
        QCOMPARE(colorAt(view, {5, 4}), inks.shade(1));
        QCOMPARE(colorAt(view, {5, 2}), inks.shade(99 / 9999.0));
        driver.press("Logarithmic");
        QCOMPARE(colorAt(view, {5, 1}), inks.shade(0.25));
    }

    void aLongLineKeepsItsSpike()
    {
        WindowDriver driver;
        driver.open(m_path);
        driver.goTo("/spiky");
        const picture::Cells& cells = readerIn(driver).frame()->cells;
        picture::Raster raster(cells, cells.plane, 100, 1);
        QCOMPARE(raster.row(0)[70].high, 50);
        QCOMPARE(raster.row(0)[69].high, 0);
        driver.goTo("/extremes");
        QCOMPARE(pictureIn(driver).scale().shareOf(5e-324), 0.5);
        QVERIFY(!pictureIn(driver).grab().isNull());
    }

    void drawsAMemberOfACompound()
    {
        WindowDriver driver;
        driver.open(m_path);
        driver.goTo("/events");
        driver.press("Picture");
        pick(driver, "Member", "energy");
        QCOMPARE(pictureIn(driver).textAt({0, 7}), "[7] = " + askLibrary(m_path, "f['events'][7]['energy']"));
        QCOMPARE(pictureIn(driver).scale().high(), 49.75);
    }

    void staysBoundedOnAVastDataset()
    {
        WindowDriver driver;
        driver.open(m_path);
        driver.goTo("/vast");
        QVERIFY(driver.visibleText().contains("The picture takes 1 in "));
        QVERIFY(readerIn(driver).frame()->values.count() <= picture::Frame::mostElements);
        QVERIFY(readerIn(driver).map()->chunks.size() <= picture::ChunkMap::mostCells);
        driver.view().document().verifyData();
        settle();
        QCOMPARE(readerIn(driver).map()->cells.countOf(picture::Mark::Bad), 1);

        driver.find<gui::PictureView>().showChunk({123'456'700, 500});
        for (int step = 0; step < 3; ++step)
            driver.press("Zoom in");
        QCOMPARE(pictureIn(driver).textAt({123'456'700, 500}), stored("vast", "[123456700, 500]"));
    }

    void neverCallsAChunkSoundUnread()
    {
        const QString path = scratchPath("many-chunks.h5");
        runPython(R"(
import zlib
with h5py.File(path, "w") as f:
    long = f.create_dataset("long", (40, 2**24), "u1", chunks=(1, 2**24), compression="gzip")
    packed = zlib.compress(bytes(2**24))
    for row in range(40):
        long.id.write_direct_chunk((row, 0), packed)
)",
                  path);
        WindowDriver driver;
        driver.open(path);
        driver.goTo("/long");
        QVERIFY(mapIn(driver).textAt({0, 0}).endsWith("Its checksum matches."));
        QVERIFY(mapIn(driver).textAt({1, 0}).endsWith("It has not been unpacked, so it may be bad."));
        driver.view().document().verifyData();
        settle();
        QVERIFY(mapIn(driver).textAt({1, 0}).endsWith("Its checksum matches."));

        driver.open(m_path);
        driver.goTo("/plain");
        QVERIFY(mapIn(driver).textAt({0, 0}).endsWith("has no checksum."));
    }

    void aSampledMapVouchesOnlyForWholeBlocks()
    {
        const QString path = scratchPath("tiny-chunks.h5");
        runPython(R"(
with h5py.File(path, "w", libver="latest") as f:
    f.create_dataset("d", data=np.ones(2**18, "u1"), chunks=(1,), fletcher32=True)
)",
                  path);
        WindowDriver driver;
        driver.open(path);
        driver.goTo("/d");
        QVERIFY(driver.visibleText().contains("The map shows 1 in 4 chunks"));
        QCOMPARE(readerIn(driver).map()->cells.countOf(picture::Mark::Unchecked), 1 << 16);
        driver.press("Zoom in");
        QCOMPARE(readerIn(driver).map()->cells.countOf(picture::Mark::Unchecked), 0);
    }

    void keepsItsFrameThroughARewrite()
    {
        const QString path = scratchPath("rewritten-frames.h5");
        const QString script = R"(
with h5py.File(path, "w") as f:
    f["before"] = np.zeros(%1)
    f["d"] = np.arange(5 * %1 * 20).reshape(5, %1, 20)
)";
        runPython(script.arg(10), path);
        WindowDriver driver;
        driver.open(path);
        driver.goTo("/d");
        driver.enter("Index of the frame", "3");
        runPython(script.arg(30), path);
        driver.view().document().reload();
        settle();
        QCOMPARE(pictureIn(driver).textAt({29, 1}), "[3, 29, 1] = " + askLibrary(path, "f['d'][3, 29, 1]"));
    }

    void leadsToAChunksRecordAndBack_data()
    {
        QTest::addColumn<QString>("libver");
        QTest::addColumn<QString>("maximum");
        QTest::newRow("v1 B-tree") << "earliest" << "None";
        QTest::newRow("fixed array") << "latest" << "None";
        QTest::newRow("extensible array") << "latest" << "(4, None, 100)";
        QTest::newRow("v2 B-tree") << "latest" << "(None, None, None)";
    }

    void leadsToAChunksRecordAndBack()
    {
        QFETCH(QString, libver);
        QFETCH(QString, maximum);
        const QString path = scratchPath(QString(QTest::currentDataTag()) + ".h5");
        runPython(QString(R"(
with h5py.File(path, "w", libver="%1") as f:
    d = f.create_dataset("d", data=np.arange(40_000).reshape(4, 100, 100), chunks=(1, 10, 10), maxshape=%2, compression="gzip")
)")
                      .arg(libver, maximum),
                  path);
        WindowDriver driver;
        driver.open(path);
        driver.goTo("/d");
        driver.enter("Index of the frame", "2");
        const QString packed = askLibrary(path, "f['d'].id.read_direct_chunk((2, 40, 70))[1].hex()");
        const picture::ChunkMap& map = *readerIn(driver).map();
        QCOMPARE(map.cells.numbers[*map.cells.cellAt({45, 75})], packed.size() / 2);

        driver.click(mapIn(driver), mapIn(driver).centerOf({45, 75}));
        QCOMPARE(driver.location().page, session::Page::Structure);
        const browse::Place record = driver.location().place;
        driver.press("chunk's bytes");
        const format::StructureRef chunk = driver.location().place.ref;
        QCOMPARE(readFile(path).mid(chunk.address.value, chunk.context.count).toHex(), packed);
        driver.press("chunk's record");
        QVERIFY(driver.location().place.ref.isSameStructure(record.ref));

        driver.goTo("/d");
        driver.enter("Index of the frame", "0");
        driver.press("Back");
        driver.press("chunk in the picture");
        QVERIFY(driver.visibleText().contains("The chunk at [2, 40, 70] takes"));
    }

    void aBadChunkFindingOpensThePicture()
    {
        WindowDriver driver;
        driver.open(m_path);
        driver.view().document().verifyData();
        settle();
        driver.clickRow("Findings", "/vast");
        QCOMPARE(driver.location().page, session::Page::Object);
        QVERIFY(mapIn(driver).accessibleDescription().startsWith("The chunk at [987654300, 555555500] is bad"));
        driver.goTo("/odd");
        driver.press("Next bad chunk");
        QVERIFY(driver.visibleText().contains("The chunk at [10, 10] is bad"));
    }
};

H5LOUPE_TEST(PictureTest)
#include "picture_test.moc"
