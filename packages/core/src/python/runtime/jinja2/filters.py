from jinja2.exceptions import FilterArgumentError
from jinja2.utils import pass_context, pass_environment, pass_eval_context
