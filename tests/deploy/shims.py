"""The three things that moto lacks for a deploy. Everything else in the deploy tests is moto's own."""

import json
import re
import secrets

from moto.apigateway.models import APIGatewayBackend
from moto.cloudformation import parsing
from moto.core.common_models import CloudFormationModel
from moto.secretsmanager.models import secretsmanager_backends

from tavern.deploy.stack import template


def install(patch):
    _take_swagger(patch)
    _know_more_resources(patch)
    patch.setattr(parsing.ResourceMap, "update", _update_by_conditions)


def _take_swagger(patch):
    """1. moto takes only OpenAPI 3 with a description. Chalice sends Swagger 2, alike in all that moto reads.

    moto also skips the gateway responses in it.
    """
    create, replace = APIGatewayBackend.import_rest_api, APIGatewayBackend.put_rest_api

    def import_rest_api(backend, api_doc, fail_on_warnings):
        return create(backend, api_doc | {"info": api_doc["info"] | {"description": ""}}, fail_on_warnings)

    def put_rest_api(backend, function_id, api_doc, **options):
        api = replace(backend, function_id, api_doc | {"swagger": None}, **options)
        api.name = api_doc["info"]["title"]  # As AWS does, so that nothing can lean on the old name.
        api.gateway_responses.clear()
        for kind, reply in api_doc.get("x-amazon-apigateway-gateway-responses", {}).items():
            api.put_gateway_response(kind, reply["statusCode"], reply["responseParameters"], reply["responseTemplates"])
        return api

    patch.setattr(APIGatewayBackend, "import_rest_api", import_rest_api)
    patch.setattr(APIGatewayBackend, "put_rest_api", put_rest_api)


class Noted:
    """A resource that only remembers its properties, for tests/deploy/edge.py to act on."""

    is_created = CloudFormationModel.is_created

    def __init__(self, name, properties):
        self.physical_resource_id, self.properties = name, properties

    @classmethod
    def create_from_cloudformation_json(cls, name, resource, account_id, region, **context):
        return cls(f"{context['LogicalId']}-{context['StackId'][-8:]}".lower(), resource["Properties"])

    @staticmethod
    def has_cfn_attr(attribute):
        return attribute in ("Id", "DomainName")

    def get_cfn_attribute(self, attribute):
        return self.physical_resource_id + {"Id": "", "DomainName": ".cloudfront.invalid"}[attribute]

    def delete(self, account_id, region):
        pass


class Secret:
    is_created = CloudFormationModel.is_created

    @classmethod
    def create_from_cloudformation_json(cls, name, resource, account_id, region, **context):
        name, recipe = resource["Properties"]["Name"], resource["Properties"]["GenerateSecretString"]
        fields = json.loads(recipe["SecretStringTemplate"])
        fields[recipe["GenerateStringKey"]] = secrets.token_hex(recipe["PasswordLength"] // 2)
        backend = secretsmanager_backends[account_id][region]
        unset = dict.fromkeys(("secret_binary", "description", "tags", "kms_key_id", "client_request_token"))
        backend.create_secret(name, json.dumps(fields), **unset, replica_regions=[], force_overwrite=False)
        made = cls()
        made.physical_resource_id = name
        return made


def _know_more_resources(patch):
    """2. moto's CloudFormation skips secrets, alarms, policies and all of CloudFront."""
    kinds = re.findall(r"Type: (AWS::\S+)", template())
    known = dict.fromkeys(kinds, Noted) | parsing.get_model_map() | {"AWS::SecretsManager::Secret": Secret}
    patch.setattr(parsing, "get_model_map", lambda: known)


def _update_by_conditions(resources, wanted, parameters=None):
    """3. moto's update does not notice that a condition has changed."""
    resources._template, resources._resource_json_map = wanted, wanted["Resources"]
    resources.input_parameters = parameters
    resources.load_parameters()
    resources.load_conditions()
    for name, resource in wanted["Resources"].items():
        made = resources._parsed_resources.get(name)
        if made and (isinstance(made, Noted) or not resources.lazy_condition_map[resource["Condition"]]):
            resources._delete_resource(resources._parsed_resources.pop(name), resource)
    resources.create(wanted)
