#include "model/session/preferences.h"
#include "tests/support/test.h"

#include <QDir>
#include <QSignalSpy>

using namespace h5loupe;

class UnwritableSettingsTest : public QObject
{
    Q_OBJECT

private slots:
    void theFailureIsSaidAndTheSettingsHold()
    {
        // A file where the folder should be stops even the superuser.
        const QString folder = test::scratchPath("config/h5loupe");
        QVERIFY(QDir().mkpath(QFileInfo(folder).path()));
        test::writeFile(folder, "");

        session::Preferences& preferences = session::Preferences::instance();
        const QSignalSpy changes(&preferences, &session::Preferences::problemChanged);
        preferences.setColorScheme(session::ColorScheme::Dark);
        QCOMPARE(changes.count(), 1);
        QVERIFY(preferences.problem().contains("h5loupe.ini cannot be written"));
        QCOMPARE(preferences.colorScheme(), session::ColorScheme::Dark);

        QVERIFY(QFile::remove(folder));
        preferences.setFollowsChanges(false);
        QCOMPARE(preferences.problem(), "");
        QVERIFY(test::readFile(folder + "/h5loupe.ini").contains("colors=dark"));
    }
};

H5LOUPE_TEST(UnwritableSettingsTest)
#include "unwritable_settings_test.moc"
