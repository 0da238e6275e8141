#include "model/values/selection.h"
#include "tests/support/test.h"

#include <fmt/ranges.h>

using namespace h5loupe;

class SelectionTest : public QObject
{
    Q_OBJECT

    static constexpr std::array<std::uint64_t, 3> shape{3, 5, 4};

    /// The result's shape and the elements' numbers, as Python prints lists.
    static QString outcomeOf(const QString& text)
    {
        const auto selection = values::parseSelection(text.toStdString(), shape);
        if (!selection)
            return QString::fromStdString(selection.error().message);
        std::vector<std::uint64_t> numbers;
        for (std::uint64_t position = 0; position < selection->elements(); ++position) {
            const Dimensions element = selection->elementAt(position);
            numbers.push_back((element[0] * shape[1] + element[1]) * shape[2] + element[2]);
        }
        return QString::fromStdString(fmt::format("{} {}", selection->shape(), numbers));
    }

private slots:
    void agreesWithNumPy()
    {
        const auto lines = test::runPython(R"(
import itertools
whole = np.arange(60).reshape(3, 5, 4)
ends = ["", "0", "2", "4", "5", "-1", "-5", "-6", "-0", "99999999999999999999999"]
texts = [f"1, {a}:{b}:{c}" for a, b, c in itertools.product(ends, ends, ["", "2", "-1", "-3", "7"])]
for text in texts + ["...", "-3", "2,", "..., -1", "0, ..., 1", "0, 1, ..., 2", ":,::2", " +1 : , 3 ", "2, 4, 3"]:
    part = eval(f"whole[{text}]")
    print(text, "|", list(part.shape), " ", part.ravel().tolist(), sep="")
)")
                               .out.trimmed()
                               .split('\n');
        QCOMPARE(lines.size(), 509);
        for (const QByteArray& line : lines) {
            const QString text = line.split('|').front();
            QCOMPARE(text + '|' + outcomeOf(text), line);
        }
    }

    void takesOtherSpellings()
    {
        for (const char* text : {"[1, ..., ::2]", " (1,...,::2) ", "1, …, ::2\r\n"})
            QCOMPARE(outcomeOf(text), outcomeOf("1, :, ::2"));
        for (const char* text : {"", "()", "[ ]"})
            QCOMPARE(outcomeOf(text), outcomeOf("..."));
    }

    void namesWhatIsWrong_data()
    {
        QTest::addColumn<QString>("reason");
        QTest::newRow("0, 5") << "index 5 lies outside dimension 1, whose size is 5";
        QTest::newRow("-4") << "index -4 lies outside dimension 0, whose size is 3";
        QTest::newRow("0,0,0,0") << "it names 4 dimensions, and the dataset has 3";
        QTest::newRow("..., 1, ...") << R"("..." may stand only once)";
        QTest::newRow("::0") << "a step cannot be 0";
        for (const char* text : {"1.5", "1:2:3:4", "x", "[1", "1 2"})
            QTest::newRow(text) << QString(R"("%1" is neither an index nor a slice such as 10:20 or ::2)").arg(text);
        QTest::newRow("1,,2") << R"("" is neither an index nor a slice such as 10:20 or ::2)";
    }

    void namesWhatIsWrong()
    {
        QFETCH(QString, reason);
        QCOMPARE(outcomeOf(QTest::currentDataTag()),
                 QString(R"(Cannot select "%1": %2.)").arg(QTest::currentDataTag(), reason));
    }
};

H5LOUPE_TEST(SelectionTest)
#include "selection_test.moc"
