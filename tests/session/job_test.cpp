#include "model/session/job.h"
#include "tests/support/test.h"

#include <QSemaphore>
#include <QThread>

using namespace h5loupe;

class JobTest : public QObject
{
    Q_OBJECT

private slots:
    void aNewStartStopsTheOldWorkAndDropsItsAnswer()
    {
        const auto started = std::make_shared<QSemaphore>();
        const auto ended = std::make_shared<QSemaphore>();
        QList<int> answers;
        session::Job job;
        job.start(
            [=](const std::stop_token& stop) {
                started->release();
                while (!stop.stop_requested())
                    QThread::msleep(1);
                ended->release();
                return 1;
            },
            [&](int answer) { answers << answer; });
        started->acquire();
        job.start([=](const std::stop_token&) { return ended->acquire(), 2; }, [&](int answer) { answers << answer; });
        QTRY_VERIFY_WITH_TIMEOUT(!job.isRunning(), 60'000);
        QCOMPARE(answers, QList{2});
    }

    void largeValuesAreFreedOffTheGuiThread()
    {
        static std::atomic<QThread*> freedBy = nullptr;
        session::shareLarge(std::shared_ptr<void>(nullptr, [](void*) { freedBy = QThread::currentThread(); }));
        QTRY_VERIFY_WITH_TIMEOUT(freedBy != nullptr, 60'000);
        QVERIFY(freedBy != QThread::currentThread());
    }
};

H5LOUPE_TEST(JobTest)
#include "job_test.moc"
