#include "model/base/article.h"
#include "model/base/json.h"
#include "model/base/object_path.h"
#include "model/base/text.h"
#include "tests/support/test.h"

#include <nlohmann/json.hpp>

using namespace h5loupe;

class TextTest : public QObject
{
    Q_OBJECT

private slots:
    void jsonIsRefusedPastItsLimits()
    {
        const auto objectOf = [](int keys) {
            std::string text = "{\"a:b\": [{}]";
            for (int key = 1; key < keys; ++key)
                text += ", \"" + std::to_string(key) + "\": {\"inner\": 0}";
            return text + "}";
        };
        QCOMPARE(parseJson(objectOf(1000))->size(), 1000U);
        QCOMPARE(parseJson(objectOf(1001)).error().message, "one of its objects has more than 1,000 keys");
        QVERIFY(parseJson(std::string(64, '[') + std::string(64, ']')));
        QCOMPARE(parseJson(std::string(65, '[')).error().message, "it is nested more than 64 levels deep");
    }

    void printableEscapesWhatCouldControlATerminal()
    {
        QCOMPARE(printable("größe"), "größe");
        QCOMPARE(printable("a\x1b[2J\n"), "a\\x1b[2J\\x0a");
        QCOMPARE(printable("\xff\xc3"), "\\xff\\xc3");
        QCOMPARE(printable("\xc2\x9b"), "\\xc2\\x9b");
    }

    void aSizeThatRoundsUpTakesTheNextUnit()
    {
        QCOMPARE(formatBytes(1023), "1023 B");
        QCOMPARE(formatBytes(1023U << 10), "1023 KiB");
        QCOMPARE(formatBytes((1U << 20) - 1), "1 MiB");
    }

    void anArticleFollowsTheSound()
    {
        for (const std::string words : {"a chunk", "an object", "an 8 MiB", "an 11 MiB", "an 18.5 MiB", "a 110 MiB"})
            QCOMPARE(withArticle(words.substr(words.find(' ') + 1)), words);
    }

    void aPathIsSplitAsLibhdf5Does()
    {
        QCOMPARE(namesInPath("//a/./b c//../"), (std::vector<std::string>{"a", "b c", ".."}));
        QCOMPARE(tidyPath("a//./b/"), "/a/b");
        QCOMPARE(tidyPath("./"), "/");
    }

    void theShellReadsBackWhatWasQuoted()
    {
        for (const std::string word :
             {"plain", "", "two words", "it's $(true) `true` \"x\"", "line\nbreak\\'", "\xff!*"}) {
            const auto echoed =
                test::runProgram("bash", {"-c", "printf %s " + QString::fromStdString(shellQuoted(word))});
            QCOMPARE(echoed.out.toStdString(), word);
        }
    }
};

H5LOUPE_TEST(TextTest)
#include "text_test.moc"
