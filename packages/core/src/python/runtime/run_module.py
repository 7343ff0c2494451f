"""Runs one module on a host. It follows importer.py in one script, whose text is in `RUNTIME`."""
import runpy


def limit_open_files(wanted):
    """Sets the soft limit, as far as the hard one allows."""
    import resource

    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard == resource.RLIM_INFINITY else min(wanted, hard), hard))


def run_module(sources, name, arguments, open_files):
    # For a module that wants to run again in another Python.
    call = (sources, name, arguments, open_files)
    sys.understudy_script = lambda: 'RUNTIME = %a\nexec(RUNTIME)\nrun_module(*%a)\n' % (RUNTIME, call)
    if open_files:
        limit_open_files(open_files)
    install_sources(sources)
    try:
        from ansible.module_utils import basic

        basic._ANSIBLE_ARGS = arguments.encode('ascii')
        basic._ANSIBLE_PROFILE = 'legacy'
        runpy.run_module(name, run_name='__main__', alter_sys=True)
    except Exception as error:
        import traceback

        traceback.print_exc()
        sys.exit('Cause: ' + describe_error(error).replace('\n', ' '))
    print(json.dumps({'msg': 'New-style module did not handle its own exit', 'failed': True}))
    sys.exit(1)
