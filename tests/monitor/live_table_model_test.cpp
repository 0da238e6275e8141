#include "model/items/live_table_model.h"
#include "tests/support/test.h"

#include <QAbstractItemModelTester>

#include <random>

using namespace h5loupe;

class LiveTableModelTest : public QObject
{
    Q_OBJECT

private slots:
    void rowsThatStayKeepTheirIndexes()
    {
        items::LiveTableModel model;
        const QAbstractItemModelTester tester(&model);
        std::mt19937 random(1);
        for (int round = 0; round < 200; ++round) {
            std::vector<std::uint64_t> keys;
            for (std::uint64_t key = 0; key < 12; ++key) {
                if (random() % 3 != 0)
                    keys.push_back(key);
            }
            std::map<std::uint64_t, QPersistentModelIndex> before;
            for (int row = 0; row < model.rowCount(); ++row)
                before[model.keyAt(row)] = model.index(row, 0);

            const auto key = [keys](std::size_t item) { return keys[item]; };
            model.setTable({.size = keys.size(), .columns = {items::countColumn("Key", key)}, .key = key});
            QCOMPARE(model.rowCount(), std::ssize(keys));
            for (int row = 0; row < model.rowCount(); ++row) {
                QCOMPARE(model.index(row, 0).data().toULongLong(), keys[row]);
                QVERIFY(!before.contains(keys[row]) || before[keys[row]].row() == row);
            }
        }
    }
};

H5LOUPE_TEST(LiveTableModelTest)
#include "live_table_model_test.moc"
