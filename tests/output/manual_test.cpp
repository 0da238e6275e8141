#include "model/cli/commands.h"
#include "tests/support/test.h"

#include <QDir>
#include <QRegularExpression>
#include <QTest>

using namespace h5loupe;

namespace
{

QString textInSource(const QString& path)
{
    return QString::fromUtf8(test::readFile(QDir(H5LOUPE_SOURCE).filePath(path)));
}

QString commandLineManPage()
{
    return textInSource("packaging/man/h5loupe-cli.1").replace("\\-", "-").remove(QRegularExpression(R"(\\f[BIR])"));
}

QStringList firstGroupsIn(const QString& text, const QString& pattern)
{
    QStringList found;
    for (const auto& match : QRegularExpression(pattern).globalMatch(text))
        found << match.captured(1);
    found.sort();
    found.removeDuplicates();
    return found;
}

QStringList longOptionsIn(const QString& text)
{
    return firstGroupsIn(text, "(--[a-z][a-z-]*)");
}

/// Without --json and --help, which all commands have.
QStringList longOptionsOf(const cli::Command& command)
{
    QString names;
    for (const cli::Parameter& parameter : command.parameters)
        names += QString::fromStdString(parameter.name) + ' ';
    return longOptionsIn(names);
}

} // namespace

class ManualTest : public QObject
{
    Q_OBJECT

    const std::vector<cli::Command> m_commands = cli::allCommands();

private slots:
    void theManPageHasEachCommandWithExactlyItsOptions()
    {
        const QString commands = commandLineManPage().section(".SH COMMANDS\n", 1).section("\n.SH ", 0, 0);
        const QStringList entries = commands.split(".TP\n", Qt::SkipEmptyParts);
        QCOMPARE(entries.size(), std::ssize(m_commands));
        for (auto entry = entries.begin(); const cli::Command& command : m_commands) {
            const QString synopsis = entry++->section('\n', 0, 0);
            QVERIFY2(synopsis.startsWith(QString::fromStdString(command.name) + ' '), qPrintable(synopsis));
            QCOMPARE(longOptionsIn(synopsis), longOptionsOf(command));
        }
    }

    void theReferenceLeadsToEachOption()
    {
        const QString reference = textInSource("docs/cli.md");
        for (const cli::Command& command : m_commands) {
            const auto row =
                QRegularExpression(QString(R"(\n\| \[`%1[ `][^\]]*\]\(([^#)]*))").arg(command.name.c_str()))
                    .match(reference);
            QVERIFY2(row.hasMatch(), command.name.c_str());
            const QStringList described = longOptionsIn(
                reference + (row.capturedLength(1) > 0 ? textInSource("docs/" + row.captured(1)) : QString()));
            for (const QString& option : longOptionsOf(command))
                QVERIFY2(described.contains(option), qPrintable(row.captured() + " lacks " + option));
        }
    }

    void examplesUseCommandsAndOptionsThatExist()
    {
        QString text = textInSource("README.md") + commandLineManPage().section(".SH EXAMPLES", 1);
        QStringList pages = QDir(H5LOUPE_SOURCE "/docs").entryList({"*.md"});
        // It also names the commands that are not for people.
        pages.removeOne("architecture.md");
        for (const QString& page : pages)
            text += textInSource("docs/" + page);
        const QStringList examples = firstGroupsIn(text, R"((?:\n *|`|\| |bin/)h5loupe-cli ([a-z][^`|#\n]*))");
        QVERIFY(examples.size() > 30);
        for (const QString& example : examples) {
            const auto command = std::ranges::find_if(m_commands, [&](const cli::Command& each) {
                return (example + ' ').startsWith(QString::fromStdString(each.name) + ' ');
            });
            QVERIFY2(command != m_commands.end(), qPrintable(example));
            for (const QString& option : longOptionsIn(example.section(" -- ", 0, 0)))
                QVERIFY2(option == "--json" || option == "--help" || longOptionsOf(*command).contains(option),
                         qPrintable(example));
        }
    }

    /// The window's tests follow the links of the other pages, which it shows.
    void eachLinkOfTheReadmeLeadsToAFile()
    {
        const QStringList targets = firstGroupsIn(textInSource("README.md"), R"(\]\(([^):#]+)[#)])");
        QVERIFY(targets.contains("docs/README.md"));
        for (const QString& target : targets)
            QVERIFY2(QDir(H5LOUPE_SOURCE).exists(target), qPrintable(target));
    }
};

H5LOUPE_TEST(ManualTest)
#include "manual_test.moc"
