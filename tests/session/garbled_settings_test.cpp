#include "model/session/preferences.h"
#include "tests/support/test.h"

#include <QDir>

using namespace h5loupe;

class GarbledSettingsTest : public QObject
{
    Q_OBJECT

private slots:
    void theRestIsReadAndNothingIsWritten()
    {
        const QString path = test::scratchPath("config/h5loupe/h5loupe.ini");
        const QByteArray garbled = "[General]\nversion=1\n[view]\naddresses=decimal\ncolors dark\n";
        QVERIFY(QDir().mkpath(QFileInfo(path).path()));
        test::writeFile(path, garbled);

        session::Preferences& preferences = session::Preferences::instance();
        QVERIFY(preferences.problem().contains("h5loupe.ini can be read"));
        QCOMPARE(preferences.addressBase(), session::AddressBase::Decimal);
        preferences.setColorScheme(session::ColorScheme::Light);
        QCOMPARE(preferences.colorScheme(), session::ColorScheme::Light);
        QCOMPARE(test::readFile(path), garbled);
    }
};

H5LOUPE_TEST(GarbledSettingsTest)
#include "garbled_settings_test.moc"
