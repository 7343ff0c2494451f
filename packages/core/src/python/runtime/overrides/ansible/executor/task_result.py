from understudy.results import TaskResult

CallbackTaskResult = TaskResult
