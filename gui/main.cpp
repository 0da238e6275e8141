#include "gui/color_scheme.h"
#include "gui/main_window.h"
#include "model/base/spelling.h"
#include "model/system/display_server.h"
#include "model/system/installation.h"
#include "model/system/interrupt.h"
#include "model/system/standard_streams.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QFontDatabase>
#include <QSocketNotifier>
#include <QTextStream>

namespace
{

using namespace h5loupe;

constexpr int cannotRun = 2;

struct Options {
    QStringList files;
    bool opensSample = false;
    bool hasDisplay = true;
};

/// Returns the exit status.
int printText(const QString& text)
{
    std::fputs(text.toLocal8Bit().constData(), stdout);
    const Result<void> printed = system::flushStandardOutput();
    if (!printed)
        QTextStream(stderr) << "h5loupe: " << QString::fromStdString(printed.error().message) << '\n';
    return printed ? 0 : cannotRun;
}

int printVersion()
{
    const session::LibraryVersion library;
    QObject::connect(&library, &session::LibraryVersion::answered, QCoreApplication::quit);
    QCoreApplication::exec();
    return printText(QString("h5loupe " H5LOUPE_VERSION " (%1, Qt %2)\n").arg(library.text(), qVersion()));
}

/// The options, or the exit status where they leave nothing more to do. This needs no display.
std::variant<Options, int> readCommandLine(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    QCommandLineParser parser;
    parser.setApplicationDescription(
        QCoreApplication::translate("main", "Shows the inside of HDF5 files, and why one is slow, large or broken.\n"
                                            "h5loupe-cli does the same without a display."));
    const QCommandLineOption help({"h", "help"}, QCoreApplication::translate("main", "Print this help."));
    const QCommandLineOption version(
        {"v", "version"}, QCoreApplication::translate("main", "Print the versions of h5loupe, HDF5 and Qt."));
    const QCommandLineOption sample("sample",
                                    QCoreApplication::translate("main", "Open a generated sample with deep B-trees."));
    parser.addOptions({help, version, sample});
    // QApplication reads these itself.
    for (const char* name : {"platform", "platformtheme", "style", "display", "session"}) {
        QCommandLineOption option(name, {}, "value");
        option.setFlags(QCommandLineOption::HiddenFromHelp);
        parser.addOption(option);
    }
    parser.setSingleDashWordOptionMode(QCommandLineParser::ParseAsLongOptions);
    parser.addPositionalArgument(
        "FILE",
        QCoreApplication::translate("main",
                                    "Files, folders or URLs, each for a tab; or a profile, recording or trace."),
        "[FILE...]");

    if (!parser.parse(QCoreApplication::arguments())) {
        const std::array<std::string, 3> known{"help", "version", "sample"};
        const auto meant = closestWord(parser.unknownOptionNames().value(0).toStdString(), known);
        QTextStream(stderr) << "h5loupe: " << parser.errorText()
                            << (meant ? QString::fromStdString(" Did you mean --" + *meant + '?') : "")
                            << " See h5loupe --help.\n";
        return cannotRun;
    }
    if (parser.isSet(help))
        return printText(parser.helpText() + "\nExamples:\n  h5loupe run.h5\n  h5loupe --sample\n");
    if (parser.isSet(version))
        return printVersion();
    const bool namesDisplay = parser.isSet("platform") || parser.isSet("display");
    return Options{parser.positionalArguments(), parser.isSet(sample), namesDisplay || system::mayHaveDisplay()};
}

/// The archive brings fonts, as a login node may have none. Programs that the window starts must not hear of them.
void loadBundledFonts()
{
    constexpr auto variable = "FONTCONFIG_FILE";
    const std::filesystem::path settings = system::bundledFontSettings();
    if (std::error_code ignored; qEnvironmentVariableIsSet(variable) || !std::filesystem::exists(settings, ignored))
        return;
    qputenv(variable, settings.c_str());
    QFontDatabase::families();
    qunsetenv(variable);
}

} // namespace

int main(int argc, char** argv)
{
    system::makeFailedWritesErrors();
    const auto parsed = readCommandLine(argc, argv);
    const Options* options = std::get_if<Options>(&parsed);
    if (options == nullptr)
        return *std::get_if<int>(&parsed);
    if (!options->hasDisplay) {
        QTextStream(stderr) << "h5loupe: there is no display. h5loupe-cli works without one.\n";
        return cannotRun;
    }

    const QApplication application(argc, argv);
    loadBundledFonts();
    QApplication::setApplicationName("h5loupe");
    QApplication::setApplicationVersion(H5LOUPE_VERSION);
    QApplication::setDesktopFileName("io.github.h5loupe.h5loupe");
    gui::followColorScheme();

    gui::MainWindow window;
    system::deferInterrupts();
    const QSocketNotifier interrupts(system::interruptDescriptor(), QSocketNotifier::Read);
    QObject::connect(&interrupts, &QSocketNotifier::activated, &window, [&window] {
        window.backUpWatches();
        system::yieldToInterrupt();
    });
    window.show();
    if (options->opensSample)
        window.openSample();
    for (const QString& file : options->files)
        window.openFile(file);
    return QApplication::exec();
}
