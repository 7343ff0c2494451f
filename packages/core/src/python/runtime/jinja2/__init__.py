"""The few names of Jinja that filters import, for a controller that does not have it. It renders nothing."""
from jinja2.exceptions import TemplateError, TemplateRuntimeError, TemplateSyntaxError, UndefinedError
from jinja2.runtime import StrictUndefined, Undefined
from jinja2.utils import is_undefined, pass_context, pass_environment, pass_eval_context
