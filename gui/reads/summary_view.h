#pragma once

#include "model/session/navigator.h"
#include "model/session/trace_lab.h"

#include <QWidget>

class QPushButton;
class QScrollArea;
class QVBoxLayout;

namespace h5loupe::gui
{

class Banner;
class DataTable;
class LineChart;

/// The findings of a run with their cures, over its figures and its plot of offset against time.
class ReadsSummaryView : public QWidget
{
    Q_OBJECT

public:
    explicit ReadsSummaryView(QWidget* parent = nullptr);

    /// `reads` is null if no file was read. Chunks can be planned only in the file that is open.
    void display(const session::TraceLab& lab, const session::ReadsPointer& reads, bool isOpenFile);

signals:
    void runRequested(const h5loupe::cache::Config& config);
    void planRequested(h5loupe::format::Address dataset);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    /// Cards are reused, so that a click survives the next report.
    struct Card {
        Banner* banner;
        QPushButton* run;
        QPushButton* code;
        QPushButton* plan;
        std::optional<cache::Config> config;
        Address dataset;
    };

    Card& nextCard();
    void showCards(const session::TraceLab& lab, const trace::FileReads* reads, bool isOpenFile);
    /// The cards take the height that they need, up to half of the view.
    void fitCards();
    void showPlot(const trace::FileReads* reads);

    QScrollArea* m_scroller;
    QVBoxLayout* m_cardColumn;
    std::vector<Card> m_cards;
    std::size_t m_cardsInUse = 0;
    DataTable* m_runs;
    LineChart* m_plot;
};

} // namespace h5loupe::gui
