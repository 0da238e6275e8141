#include "model/session/preferences.h"
#include "tests/support/test.h"

#include <QCoreApplication>
#include <QDir>

using namespace h5loupe;

class PreferencesTest : public QObject
{
    Q_OBJECT

private slots:
    void settingsOfANewerVersionAreLeftAlone()
    {
        const QString path = test::scratchPath("config/h5loupe/h5loupe.ini");
        const QByteArray newer = "[General]\nversion=2\n[view]\naddresses=decimal\n";
        QVERIFY(QDir().mkpath(QFileInfo(path).path()));
        test::writeFile(path, newer);

        session::Preferences& preferences = session::Preferences::instance();
        QVERIFY(preferences.problem().contains("version 2"));
        QCOMPARE(preferences.addressBase(), session::AddressBase::Hex);
        for (int file = 0; file < 12; ++file)
            preferences.addRecentFile(QString::number(file % 11));
        QCOMPARE(preferences.recentFiles().join(' '), "0 10 9 8 7 6 5 4 3 2");
        QCoreApplication::processEvents();
        QCOMPARE(test::readFile(path), newer);
    }
};

H5LOUPE_TEST(PreferencesTest)
#include "preferences_test.moc"
