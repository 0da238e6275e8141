#include "model/base/text.h"
#include "model/session/scan_digest.h"
#include "tests/analysis/spoiling.h"

using namespace h5loupe;
using namespace h5loupe::diagnosis;

class CapsTest : public QObject
{
    Q_OBJECT

    /// Changes a byte in the header of every other one of so many datasets.
    static test::Scanned spoilHeaders(int datasets, int flips)
    {
        const QString path = test::scratchPath("headers.h5");
        test::runPython(QString(R"(
with h5py.File(path, 'w', libver='latest') as f:
    space = h5py.h5s.create_simple((1,))
    headers = [h5py.h5o.get_info(h5py.h5d.create(f.id, b'%d' % i, h5py.h5t.NATIVE_INT8, space)).addr for i in range(COUNT)]
data = bytearray(open(path, 'rb').read())
for header in headers[::2]: data[header + 200] ^= FLIPS
open(path, 'wb').write(data)
)")
                            .replace("COUNT", QString::number(datasets))
                            .replace("FLIPS", QString::number(flips)),
                        path);
        return test::Scanned(path);
    }

    static bool says(const Finding& finding, std::string_view words)
    {
        return messageOf(finding).text().find(words) != std::string::npos;
    }

private slots:
    void eachHeaderGetsARepairOrAReason()
    {
        for (const int flips : {0x10, 0xd3}) {
            const std::vector<Finding> errors = spoilHeaders(1200, flips).errors();
            QCOMPARE(errors.size(), 600U);
            int repairs = 0;
            for (const Finding& finding : errors) {
                const bool isMended = std::holds_alternative<MendCopy>(finding.remedy);
                QCOMPARE(says(finding, "was cut short"), !isMended);
                repairs += isMended;
            }
            QVERIFY(flips == 0x10 ? repairs == 600 : repairs > 40);
        }
    }

    void theHeadlineAndTheMapCountWhatIsNotListed()
    {
        const test::Scanned scanned = spoilHeaders(24000, 0x10);
        QVERIFY(scanned.report().split('\n').front().contains(": 12,000 errors"));
        const Finding last = scanned.errors().back();
        QVERIFY(says(last, "stands for 1,999 others") && says(last, "stops at 1,000"));
        const session::ScanDigest digest = session::digestOf(scanned.scan);
        QCOMPARE(digest.findings.at(0), 12000U);
        QCOMPARE(digest.marks.size(), 12000U);
        QVERIFY(digest.badges.at(scanned.addressOf("/23998")).own);
    }

    void aSizeJustPastItsLimitIsToldApartFromIt()
    {
        QCOMPARE(formatExcess((1 << 30) + 1, 1 << 30), "1,073,741,825 bytes, and the limit is 1,073,741,824");
        QCOMPARE(formatExcess(1U << 31, 1 << 30), "2 GiB, and the limit is 1 GiB");
    }

    void showSaysWhereItsFieldsEnd()
    {
        const QString path = test::scratchPath("attributes.h5");
        test::runPython(R"(
with h5py.File(path, 'w') as f:
    wide = np.zeros((), [('m%d' % i, 'i1') for i in range(500)])
    for i in range(120):
        f.attrs['a%d' % i] = wide
        f[str(i)] = i
)",
                        path);
        QVERIFY(test::runCli({"show", path, "/"}).out.contains("not shown"));
    }
};

H5LOUPE_TEST(CapsTest)
#include "caps_test.moc"
