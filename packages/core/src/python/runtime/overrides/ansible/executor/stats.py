from understudy.results import AggregateStats
